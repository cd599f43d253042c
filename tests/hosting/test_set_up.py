"""Settings, as a real start reads them."""

from urllib.parse import urlsplit


def test_the_public_address_alone_passes_the_deployment_checks(empty):
    said = empty.run("check", "--deploy", SWEEPER_PUBLIC_URL="https://sweeper.example.org")
    assert said == "System check identified no issues (2 silenced)."


def test_a_real_start_refuses_a_near_miss_and_warns_of_an_unknown_setting(empty):
    assert "SWEEPER_MEMBERS_ONLY?" in empty.refusal("check", SWEEPER_MEMBER_ONLY="true")
    with empty.site(SWEEPER_COLOUR="red") as site:
        assert "Warning: SWEEPER_COLOUR is not a setting" in site.log.read_text()


def test_a_database_is_found_wherever_libpq_would_find_it(postgres, empty, tmp_path):
    name, server = urlsplit(postgres.new_database()).path[1:], f"127.0.0.1:{postgres.port}"
    words = [f"dbname={name}", "host=127.0.0.1", f"port={postgres.port}", "user=sweeper"]
    (services := tmp_path / "services").write_text("\n".join(["[mines]", *words]))
    postgres.execute("CREATE DATABASE sweeper")
    ask = "from django.db import connection as c; c.connect(); print(c.connection.info.dbname)"
    for url, env, expected in [
        (f"postgresql://sweeper@{server}", {}, "sweeper"),
        (f"postgresql://sweeper@{server}/", {"PGDATABASE": name}, name),
        ("postgresql://?service=mines", {}, name),
        ("postgresql://", {"PGSERVICE": "mines"}, name),
        (" ".join(words), {}, name),
    ]:
        env |= {"DATABASE_URL": url, "PGSERVICEFILE": str(services)}
        assert empty.run("shell", "-v0", "-c", ask, **env) == expected


def test_a_site_on_sqlite_needs_no_driver_and_others_name_the_missing_one(empty, tmp_path):
    for module in ("psycopg", "psycopg_pool", "redis", "channels_redis"):
        (tmp_path / f"{module}.py").write_text("raise ImportError")
    empty.env["PYTHONPATH"] = str(tmp_path)
    with empty.site():
        empty.run("backup", tmp_path / "backup")
    assert (tmp_path / "backup").exists()
    assert "psycopg cannot be loaded" in empty.refusal("check", DATABASE_URL="postgresql:///a")
    assert "redis cannot be loaded" in empty.refusal("check", REDIS_URL="redis://localhost")
