"""The SQLite store: its cost, its transactions, and files that are not what they should be."""

import contextlib
import errno
import os
import sqlite3
import subprocess
import sys
import threading

import pytest

import fortune_luck as fl
from fortune_luck.campaign import locking, sqlite_connection, sqlite_tables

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
    assert {path.name for path in tmp_path.iterdir() if path.suffix != ".lock"} == {name, "b.json"}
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
    steps, connect = [], sqlite_connection.connect

    def counting(*args):
        connection = connect(*args)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    played(20).save("short.db")
    played(2000).save("long.db")
    monkeypatch.setattr(sqlite_connection, "connect", counting)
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
    played(3).save(file, overwrite=True)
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
    # Passing this limit on a file's size kills the process part-way through its commit.
    script = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "with fl.Campaign.edit(sys.argv[1]) as game:\n"
        "    game.undo()\n"
        "    for _ in range(40): game.note('x', data='y' * 16000)\n"
        "    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    )
    size = file.stat().st_size
    python(script, file).communicate()
    assert file.stat().st_size > size and file.with_name("game.db-journal").exists()
    assert fl.Campaign.load(file) == played(5)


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
    assert file.read_bytes() == before
    assert set(os.listdir(file.parent)) - {"game.db.lock"} == {"game.db"}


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


def test_a_campaign_from_an_edit_that_has_ended_can_be_saved_again_and_again(file):
    with fl.Campaign.edit(file) as earlier:
        pass
    with fl.Campaign.edit(file) as game:
        game.check("Zoë")
    for _ in range(3):
        game.save(file)
        game.check("Zoë")
    assert fl.Campaign.load(file) == played(8)
    assert earlier == played(5)
    while game.journal:
        game.undo()
    game.save(file)
    assert fl.Campaign.load(file).journal == ()


def test_saving_elsewhere_inside_an_edit_leaves_the_edit_whole(file):
    with fl.Campaign.edit(file) as game:
        game.save(file.with_name("backup.db"))
        game.check("Zoë")
    assert fl.Campaign.load(file) == played(6)
    assert fl.Campaign.load(file.with_name("backup.db")) == played(5)


@pytest.mark.parametrize("ending", ["-journal", "-wal"])
def test_a_file_beside_a_campaign_is_never_deleted(run, tmp_path, ending):
    for name in "saga", "saga.db":
        run("campaign new", name)
    (tmp_path / "empty.db").touch()
    for name in "saga", "saga.db", "empty.db":
        (tmp_path / f"{name}{ending}").write_text("notes")

    assert run("campaign show saga").status == 0
    for line in "campaign show saga.db", "campaign note saga.db x", "campaign new empty.db":
        status, _, err = run(line)
        assert status == 2 and f"{ending}; rename" in err
    assert [path.read_text() for path in tmp_path.glob(f"*{ending}")] == ["notes"] * 3


def test_a_restored_dump_says_how_to_finish_restoring_it(file):
    with contextlib.closing(sqlite3.connect(file)) as original:
        dump = "\n".join(original.iterdump())
    restored = file.with_name("restored.db")
    with contextlib.closing(sqlite3.connect(restored)) as connection:
        connection.executescript(dump)
        with pytest.raises(fl.InvalidSaveError, match="SQL dump") as caught:
            fl.Campaign.load(restored)
        connection.executescript(str(caught.value).partition("in SQLite: ")[2])
    assert fl.Campaign.load(restored) == played(5)


def test_a_bad_byte_in_the_schema_is_damage(file):
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE journal", b"CREATE TABL\xff journal"))
    with pytest.raises(fl.InvalidSaveError, match="game.db: The file is damaged"):
        fl.Campaign.load(file)


@posix
def test_a_path_too_long_for_sqlite_is_not_called_damage(file):
    folder = file.parent.joinpath(*["x" * 200] * 3)
    folder.mkdir(parents=True)
    try:
        assert fl.Campaign.load(file.rename(folder / "game.db")) == played(5)
    except fl.FileAccessError as error:  # most builds of SQLite
        assert error.errno == errno.ENAMETOOLONG and "move the file" in str(error)  # noqa: PT017


def test_a_python_without_sqlite_says_so_and_still_plays_json(file):
    script = (
        "sys.modules['_sqlite3'] = None\n"
        "fl.Campaign().save(sys.argv[1] + '.json'); fl.Campaign.load(sys.argv[1] + '.json')\n"
        "for use, name in (fl.Campaign.load, sys.argv[1]), (fl.Campaign().save, sys.argv[1] + '.db'):\n"
        "    try: use(name)\n"
        "    except fl.FileAccessError as error: print(error)"
    )
    assert python(script, file).communicate()[0].count("has no sqlite3 module") == 2


def test_a_large_write_waits_once_for_an_outside_reader_and_says_so(run, file, monkeypatch):
    monkeypatch.setattr(locking, "LOCK_SECONDS", 1)
    monkeypatch.setattr(locking, "_QUIET_SECONDS", 0)
    with contextlib.closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM journal").fetchone()
        # More than SQLite's cache holds.
        status, _, err = run("roll Zoë -n 2000 --note", "x" * 2000, "--campaign", file)
    waiting, refusal = err.splitlines()
    assert status == 2 and "Waiting up to 1 seconds for another program" in waiting
    assert "another program was still using it" in refusal
    assert fl.Campaign.load(file) == played(5)
