"""The SQLite store: its cost, its transactions, and files that are not what they should be."""

import contextlib
import os
import sqlite3
import subprocess
import sys
import threading

import pytest

import fortune_luck as fl
from fortune_luck._campaign import sqlite_store, sqlite_tables

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def played(checks):
    game = fl.Campaign(seed=2**64 - 1)
    game.add("Zoë")
    for _ in range(checks):
        game.check("Zoë")
    return game


@pytest.fixture
def file(tmp_path):
    played(5).save(tmp_path / "game.db")
    return tmp_path / "game.db"


def sql(file, statement):
    with contextlib.closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def python(script, *args, **keywords):
    command = [sys.executable, "-c", f"import os, sys, fortune_luck as fl\n{script}", *args]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **keywords)


@pytest.mark.parametrize(
    "name", ["a.db", "a.SQLite", "a b?#%41é.sqlite3" if os.name == "posix" else "a b#%41é.db"]
)
def test_a_new_file_goes_by_its_name_and_an_old_one_by_what_it_holds(tmp_path, name):
    played(2).save(tmp_path / name)
    played(2).save(tmp_path / "b.json")
    assert {path.name for path in tmp_path.iterdir()} == {name, "b.json"}
    (tmp_path / name).rename(tmp_path / "sqlite.json")
    (tmp_path / "b.json").rename(tmp_path / "json.db")
    for swapped, start in ("sqlite.json", b"SQLite"), ("json.db", b"{"):
        played(3).save(tmp_path / swapped)
        with fl.Campaign.edit(tmp_path / swapped) as game:
            game.check("Zoë")
        assert (tmp_path / swapped).read_bytes().startswith(start)
        assert fl.Campaign.load(tmp_path / swapped) == played(4)


def test_the_tables_are_easy_to_query(file):
    query = "SELECT number, name, json_extract(entry, '$.check.grade') FROM journal WHERE action = 'check'"
    assert sql(file, query) == [
        (e.number, "Zoë", e.check.grade.value) for e in played(5).journal[1:]
    ]
    assert sql(file, "SELECT name, level FROM characters") == [("Zoë", played(5).luck("Zoë").level)]


@pytest.mark.parametrize(
    "line", ["roll Zoë --campaign", "campaign undo", "campaign show", "campaign log --last 5"]
)
def test_a_command_does_the_same_work_however_long_the_journal(run, monkeypatch, line):
    steps, connect = [], sqlite_store.connect

    def counting(*args):
        connection = connect(*args)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    played(20).save("short.db")
    played(2000).save("long.db")
    monkeypatch.setattr(sqlite_store, "connect", counting)
    assert run(line, "short.db").status == 0
    short = len(steps)
    assert run(line, "long.db").status == 0
    assert len(steps) - short == short > 0


def test_an_edit_that_raises_or_only_looks_writes_nothing(file):
    before = file.read_bytes()

    def fail_midway():
        with fl.Campaign.edit(file) as game:
            game.undo()
            game.add("Tobin")
            raise sqlite3.OperationalError("the host's own")

    with pytest.raises(sqlite3.OperationalError, match="the host's own"):
        fail_midway()
    with fl.Campaign.edit(file) as game:
        game.check("Zoë")
        game.undo()
    assert file.read_bytes() == before


def test_after_an_edit_the_campaign_is_still_whole_or_says_why_not(file):
    with fl.Campaign.edit(file) as first:
        first.check("Zoë")
    with fl.Campaign.edit(file) as second:
        second.undo()
        second.note("another turn of events")
    assert first == played(6)
    played(9).save(file)
    with pytest.raises(fl.InvalidRequestError, match="load the campaign again"):
        first.log()
    assert first.log(last=1) == played(6).journal[-1:]


def test_a_reader_sees_nothing_of_an_edit_until_it_ends(file):
    with fl.Campaign.edit(file) as game:
        game.check("Zoë")
        assert fl.Campaign.load(file) == played(5)
    assert fl.Campaign.load(file) == played(6)


@posix
def test_looking_at_the_file_does_not_drop_this_processs_lock(file):
    with fl.Campaign.edit(file):
        fl.Campaign.load(file)
        script = (
            "import sqlite3; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
        )
        assert "locked" in python(script, file, stderr=subprocess.STDOUT).communicate()[0]


@pytest.mark.thorough
def test_sixteen_racing_processes_lose_nothing_and_a_reader_never_sees_half_an_edit(tmp_path):
    script = (
        "for _ in range(5):\n"
        "    with fl.Campaign.edit(sys.argv[1], create=True) as game:\n"
        "        game.note('first', data=os.getpid()); game.note('second', data=os.getpid())"
    )
    file = tmp_path / "race.db"
    fl.Campaign().save(file)
    racers = [python(script, file) for _ in range(16)]
    while any(racer.poll() is None for racer in racers):
        assert len(fl.Campaign.load(file).journal) % 2 == 0
        threading.Event().wait(0.05)
    assert [racer.communicate() and racer.returncode for racer in racers] == [0] * 16
    journal = fl.Campaign.load(file).journal
    assert len(journal) == 160
    assert [entry.data for entry in journal[::2]] == [entry.data for entry in journal[1::2]]


@pytest.mark.parametrize("name", ["new.db", "new.json"])
def test_threads_that_race_to_start_a_campaign_all_join_it(tmp_path, name):
    def join(number):
        with fl.Campaign.edit(tmp_path / name, create=True) as game:
            game.add(str(number))

    threads = [threading.Thread(target=join, args=[number]) for number in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(fl.Campaign.load(tmp_path / name).names) == list("01234567")


@posix
def test_a_kill_in_mid_write_loses_nothing_that_was_confirmed(file):
    script = (
        "from fortune_luck._campaign import sqlite_tables\n"
        "sqlite_tables.write_settings = lambda *_: os.kill(os.getpid(), 9)\n"
        "with fl.Campaign.edit(sys.argv[1]) as game:\n"
        "    game.undo()\n"
        "    for _ in range(400): game.note('x', data='y' * 16000)"  # more than SQLite's cache holds
    )
    size = file.stat().st_size
    python(script, file).communicate()
    assert file.stat().st_size > size and file.with_name("game.db-journal").exists()
    with fl.Campaign.edit(file) as game:
        assert game == played(5)


@posix
def test_a_full_disk_loses_nothing_that_was_confirmed(file):
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))\n"
        "try:\n"
        "    while True:\n"
        "        with fl.Campaign.edit(sys.argv[1]) as game: game.note('x', data='y' * 16000)\n"
        "        print('confirmed')\n"
        "except fl.FileAccessError as error: print(error)"
    )
    *confirmed, error = python(script, file).communicate()[0].splitlines()
    assert "Cannot write" in error and "disk" in error
    assert len(fl.Campaign.load(file).journal) == 6 + len(confirmed) > 6


def overwrite(file, start, data):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(data)


def make_foreign(file):
    file.unlink()
    sql(file, "CREATE TABLE journal (mine)")


DAMAGE = {
    "foreign": (make_foreign, "another program"),
    "newer": (lambda file: sql(file, "PRAGMA user_version = 2"), "version 2 .*upgrade"),
    "cut": (lambda file: os.truncate(file, 5000), "damaged"),
    "no header": (lambda file: overwrite(file, 0, b"\xff" * 100), "neither a SQLite file nor"),
    "scribbled on": (lambda file: overwrite(file, 100, b"\xff" * 9000), "damaged"),
    "some text": (lambda file: file.write_text("my notes"), "neither a SQLite file nor"),
}
BAD_ROWS = {
    "DROP TABLE characters": "damaged",
    "DELETE FROM campaign": "1 row",
    "DELETE FROM journal WHERE number = 6": "missing",
    "UPDATE journal SET entry = '{' WHERE number = 6": "entry 6: .*JSON",
    "UPDATE journal SET entry = x'00' WHERE number = 6": "entry 6: .*JSON",
    "UPDATE journal SET entry = replace(entry, '\"number\": 6', '\"number\": 5')": "holds entry 5",
    "UPDATE characters SET state = replace(state, '\"level\": ', '\"level\": 9')": "level",
    "UPDATE campaign SET seed = 'x'": "seed",
}


@pytest.mark.parametrize("name", [*DAMAGE, *BAD_ROWS])
def test_a_damaged_foreign_or_newer_file_is_refused_and_left_as_it_is(file, name):
    damage, message = DAMAGE.get(name) or (lambda file: sql(file, name), BAD_ROWS[name])
    damage(file)
    before = file.read_bytes()
    uses = [fl.Campaign.load, lambda file: fl.Campaign.edit(file).__enter__()]
    if name in DAMAGE:
        uses.append(played(1).save)
    for use in uses:
        with pytest.raises(fl.InvalidSaveError, match=f"game.db: .*{message}"):
            use(file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_hole_in_the_journal_is_noticed_when_it_is_reached(file):
    sql(file, "DELETE FROM journal WHERE number = 5")
    for use in fl.Campaign.undo, fl.Campaign.log, lambda game: fl.Campaign.load(file):
        with (
            pytest.raises(fl.InvalidSaveError, match="missing|Its number"),
            fl.Campaign.edit(file) as game,
        ):
            use(game)


def test_a_missing_file_or_folder_is_named_and_not_made(tmp_path):
    for use in fl.Campaign.load, lambda file: fl.Campaign.edit(file).__enter__():
        with pytest.raises(fl.FileAccessError, match="lost.db"):
            use(tmp_path / "lost.db")
    with pytest.raises(fl.FileAccessError, match="Cannot write"):
        played(1).save(tmp_path / "lost" / "game.db")
    assert list(tmp_path.iterdir()) == []


def test_the_manual_shows_the_real_schema():
    manual = (os.path.dirname(__file__), "..", "..", "docs", "campaign-files.md")
    with (
        open(os.path.join(*manual), encoding="utf-8") as page,
        contextlib.closing(sqlite3.connect(":memory:")) as db,
    ):
        text = page.read()
        sqlite_tables.create_tables(db)
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            assert [name for name in [table, *columns] if f"`{name}`" not in text] == []
