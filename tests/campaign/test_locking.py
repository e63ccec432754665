"""Tasks, threads and accounts that share a campaign's file."""

import asyncio
import errno
import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fortune_luck as fl

as_root = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs two accounts"
)


@pytest.fixture(params=["game.json", "game.db"])
def file(request, tmp_path):
    fl.Campaign().save(tmp_path / request.param)
    return tmp_path / request.param


def write_note(file, text="x"):
    with fl.Campaign.edit(file) as game:
        game.note(text)


def notes(file):
    return [entry.note for entry in fl.Campaign.load(file).journal]


def test_a_nested_edit_is_refused_at_once_and_the_outer_one_goes_on(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    with fl.Campaign.edit(file) as game:
        with pytest.raises(
            fl.InvalidRequestError, match="open already.*Use the campaign of that edit"
        ):
            write_note(file.name)
        game.note("outer")
    write_note(file, "later")
    assert notes(file) == ["outer", "later"]


def test_two_tasks_that_await_inside_an_edit_do_not_freeze_the_loop(file):
    async def careless(text):
        with fl.Campaign.edit(file) as game:
            await asyncio.sleep(0)
            game.note(text)

    async def both():
        return await asyncio.gather(careless("first"), careless("second"), return_exceptions=True)

    for run in asyncio.run, lambda task: ThreadPoolExecutor(1).submit(asyncio.run, task).result():
        _, refusal = run(both())
        assert "asyncio.to_thread" in str(refusal)
    assert notes(file) == ["first", "first"]


def test_an_edit_that_awaits_another_in_a_thread_is_refused_too(file):
    async def nested():
        with fl.Campaign.edit(file):
            await asyncio.to_thread(write_note, file)

    with pytest.raises(fl.InvalidRequestError, match="open already"):
        asyncio.run(nested())


def test_whole_edits_in_threads_take_turns(file):
    async def many():
        await asyncio.gather(*(asyncio.to_thread(write_note, file, str(n)) for n in range(10)))

    asyncio.run(many())
    assert sorted(notes(file)) == list("0123456789")


def test_an_edit_can_be_left_from_another_thread(file):
    edit = fl.Campaign.edit(file)
    edit.__enter__().note("begun here")
    with ThreadPoolExecutor(1) as other:
        other.submit(edit.__exit__, None, None, None).result()
    write_note(file, "again")
    subprocess.run(
        [sys.executable, "-m", "fortune_luck", "campaign", "note", file, "free"],
        check=True,
        timeout=60,
    )
    assert notes(file) == ["begun here", "again", "free"]


def test_a_pools_thread_that_began_one_edit_waits_for_it_before_the_next(file):
    async def as_a_web_framework_does():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        edit = fl.Campaign.edit(file)
        (await asyncio.to_thread(edit.__enter__)).note("first")
        second = asyncio.create_task(asyncio.to_thread(write_note, file, "second"))
        await asyncio.sleep(0.1)
        edit.__exit__(None, None, None)
        await second

    asyncio.run(as_a_web_framework_does())
    assert notes(file) == ["first", "second"]


def test_saves_succeed_beside_a_busy_reader(file):
    done, seen = threading.Event(), []

    def read():
        while not done.wait(0.001):
            seen.append(len(notes(file)))

    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(read)
        try:
            for _ in range(int(os.environ.get("EDITS_BESIDE_A_READER", 20))):
                write_note(file)
        finally:
            done.set()
        reading.result()
    assert seen == sorted(seen) != []


def as_account(number, file):
    """Load the library as root, whose folders it may be in, and then edit as another account."""
    script = (
        "import os, sys, fortune_luck as fl\n"
        "with fl.Campaign.edit(sys.argv[2], create=True) as game: game.note('é')\n"
        f"os.setgroups([]); os.setgid({number}); os.setuid({number}); os.umask(0o022)\n"
        "try:\n"
        "    with fl.Campaign.edit(sys.argv[1]) as game: game.note(str(os.getuid()))\n"
        "except fl.FileAccessError as error: print(error)"
    )
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-c", script, file, Path(scratch, file.name)]
        return subprocess.check_output(command, text=True)


@pytest.fixture(params=["game.json", "game.db"])
def public_file(request):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, request.param)
        fl.Campaign().save(file)
        file.parent.chmod(0o777)
        file.chmod(0o666)
        yield file


@as_root
def test_a_second_account_is_not_locked_out(public_file):
    assert as_account(1001, public_file) + as_account(1002, public_file) == ""
    lock = Path(f"{public_file}.lock")
    lock.touch()
    os.chown(lock, 1001, 1001)
    lock.chmod(0o644)  # as release 1.0 left it
    assert as_account(1002, public_file) == ""
    assert notes(public_file) == ["1001", "1002", "1002"]


@as_root
def test_a_folder_that_cannot_be_written_gets_advice(public_file):
    public_file.parent.chmod(0o755)
    assert "folder" in as_account(1001, public_file)
    assert notes(public_file) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such mounts")
def test_a_file_that_is_mounted_by_itself_gets_advice(tmp_path, monkeypatch):
    def busy(*paths):
        raise OSError(errno.EBUSY, "Device or resource busy")

    fl.Campaign().save(tmp_path / "game.json")
    monkeypatch.setattr(Path, "replace", busy)
    with pytest.raises(fl.FileAccessError, match="container.*mount its folder"):
        write_note(tmp_path / "game.json")
    assert notes(tmp_path / "game.json") == []
