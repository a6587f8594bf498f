"""Run the exported SQL in PostgreSQL and MariaDB, and after the SQLite shell's `.import`.

    .venv/bin/python tests/bench/databases.py

It needs Debian's postgresql, mariadb-server-core, mariadb-client-core and sqlite3. Each server
lives in a temporary folder, listens only on a socket there, and is stopped at the end.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "core"))

import rule_trials as trials

from cutline import Policy

SEEDS = 24
USER = "nobody" if os.getuid() == 0 else None  # Neither server runs as root.


class Refused(Exception):
    """The database gave an error."""


def run(command, script=""):
    done = subprocess.run(command, input=script, capture_output=True, text=True, user=USER, cwd="/")
    if done.returncode:
        raise Refused(done.stderr)
    return [None if line == "NULL" else line for line in done.stdout.splitlines()]


@contextmanager
def temporary_folder():
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o700)
        if USER:
            subprocess.run(["chown", USER, folder], check=True)
        yield folder


@contextmanager
def serving(command, client):
    with subprocess.Popen(command, user=USER, cwd="/", stderr=subprocess.DEVNULL) as server:
        try:
            while not answers(client):
                if server.poll() is not None:
                    raise SystemExit(f"{command[0]} did not start.")
                time.sleep(0.2)
            yield
        finally:
            server.terminate()


def answers(client):
    try:
        return run(client, "SELECT 1;") == ["1"]
    except Refused:
        return False


def quoted(text, mark):
    return "NULL" if text is None else mark + str(text).replace(mark, mark * 2) + mark


def script(column, stored, literals, rule):
    rows = ", ".join(f"({place}, {literal})" for place, literal in enumerate(literals))
    return (
        f"CREATE TEMPORARY TABLE t (place INT, {column} {stored}); INSERT INTO t VALUES {rows};"
        f" SELECT {rule} FROM t ORDER BY place;"
    )


@contextmanager
def postgresql():
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with temporary_folder() as folder:
        data = f"{folder}/data"
        run([programs / "initdb", data, "-U", "trial", "-E", "UTF8", "--no-locale", "--no-sync"])
        server = [programs / "postgres", "-D", data, "-k", folder, "-h", "", "-F"]
        client = [programs / "psql", "-XAqt", "-h", folder, "-U", "trial", "-d", "postgres"]
        client += ["-P", "null=NULL", "-v", "ON_ERROR_STOP=1"]

        def engine(code, column, kind, cells):
            stored = {"double": "float8", "float32": "float4", "json": "jsonb"}.get(kind, kind)
            literals = [quoted(cell, "'") for cell in cells]
            return run(client, script(quoted(column, '"'), stored, literals, code.sql))

        with serving(server, client):
            yield run(client, "SHOW server_version;")[0], engine


@contextmanager
def mariadb():
    with temporary_folder() as folder:
        socket = f"--socket={folder}/socket"
        server = ["/usr/sbin/mariadbd", "--no-defaults", f"--datadir={folder}", socket]
        server += ["--skip-networking", "--skip-grant-tables", "--character-set-server=utf8mb4"]
        client = ["mariadb", "--no-defaults", socket, "-NB", "--binary-mode"]
        client += ["--default-character-set=utf8mb4"]

        def engine(code, column, kind, cells):
            stored = {"float32": "FLOAT"}.get(kind, kind)
            storable = [None if cell != cell else cell for cell in cells]  # It has no NaN.
            literals = [quoted(cell, "'").replace("\\", "\\\\") for cell in storable]
            table = script(quoted(column, "`"), stored, literals, code.mysql)
            return run([*client, "trial"], table)

        with serving(server, client):
            run(client, "CREATE DATABASE trial;")
            yield run(client, "SELECT VERSION();")[0], engine


def the_other_dialect_is_an_error(engine):
    code = trials.code_for(Policy(0.5), [0.1, 0.9])
    try:
        actions = engine(code._replace(sql=code.mysql, mysql=code.sql), "score", "double", [0.9])
    except Refused:
        return
    raise AssertionError(actions)


def after_the_sqlite_shells_import():
    with temporary_folder() as folder:
        Path(folder, "a.csv").write_bytes(b"label, score\r\n0, 3e-05\r\n1, 0.42\r\n1, 10\r\n0,\r\n")
        code = trials.code_for(Policy(0.42), [3e-05, 0.42, 10], score_path=(" score",))
        commands = f".nullvalue NULL\n.import --csv {folder}/a.csv t\nSELECT {code.sql} FROM t;"
        assert run(["sqlite3"], commands) == ["pass", "flag", "flag", None]
    print("SQLite", run(["sqlite3"], "SELECT sqlite_version();")[0], "agrees after .import.")


def main():
    after_the_sqlite_shells_import()
    for name, server in (("PostgreSQL", postgresql), ("MariaDB", mariadb)):
        with server() as (version, engine):
            the_other_dialect_is_an_error(engine)
            trials.a_nested_score_is_found(engine)
            trials.a_row_with_no_score_gets_no_action(engine, errors=())
            for seed in range(SEEDS):
                trials.every_row_gets_its_action(engine, seed)
        print(name, version, "agrees on every row.")


if __name__ == "__main__":
    main()
