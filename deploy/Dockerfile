# From the project's root: docker build --file deploy/Dockerfile --tag sweeper .
FROM python:3.11-slim AS build
RUN python -m venv /opt/sweeper
COPY requirements.txt /source/
RUN /opt/sweeper/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/sweeper/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --system sweeper && install --directory --owner=sweeper --mode=700 /data
COPY --from=build /opt/sweeper /opt/sweeper
ENV PATH=/opt/sweeper/bin:$PATH SWEEPER_DATA_DIR=/data
USER sweeper
VOLUME /data
# A hosting platform may set another.
ENV PORT=8000
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$PORT/healthz')"
ENTRYPOINT ["sweeper"]
CMD ["--bind", "0.0.0.0:$PORT"]
