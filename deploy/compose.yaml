# Sweeper on PostgreSQL and Redis, at 127.0.0.1:8000 for a proxy on the host.
# Put POSTGRES_PASSWORD (letters and digits) and any of Sweeper's settings in deploy/.env.
name: sweeper

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - compose.env
      - .env
    environment:
      PORT: 8000
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      # The host's proxy arrives from Docker's gateway, and nothing else can reach the port.
      SWEEPER_TRUSTED_PROXIES: 172.29.87.1 ${SWEEPER_TRUSTED_PROXIES:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    init: true
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: sweeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sweeper]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds nothing that must last.
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1

volumes:
  data:
  postgres:
