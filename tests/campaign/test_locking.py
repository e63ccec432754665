"""Tasks, threads and accounts that share a campaign's file."""

import asyncio
import contextlib
import errno
import itertools
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fortune_luck as fl
from fortune_luck.campaign import locking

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


def start_command(*words):
    command = [sys.executable, "-m", "fortune_luck", *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_backup_inside_an_edit_lets_no_other_process_in(file):
    with fl.Campaign.edit(file) as game:
        game.note("ours")
        backup = shutil.copy(file, file.with_stem("backup"))
        other = start_command("campaign", "note", file, "theirs")
        assert "Waiting up to 120 seconds for another edit" in other.stderr.readline()
    other.communicate()
    assert (notes(file), notes(backup)) == (["ours", "theirs"], [])


@pytest.mark.thorough
def test_processes_that_each_read_the_file_from_a_thread_lose_nothing(file):
    script = (
        "import contextlib, pathlib, sys, threading, time, fortune_luck as fl\n"
        "def back_up():\n"
        "    while True:\n"
        # Windows cannot open a file while it is being replaced.
        "        with contextlib.suppress(PermissionError): pathlib.Path(sys.argv[1]).read_bytes()\n"
        "        time.sleep(0.001)\n"
        "threading.Thread(target=back_up, daemon=True).start()\n"
        "for _ in range(25):\n"
        "    with fl.Campaign.edit(sys.argv[1]) as game: game.note('x')\n"
        "    fl.Campaign.load(sys.argv[1])"
    )
    editors = [subprocess.Popen([sys.executable, "-c", script, file]) for _ in range(3)]
    assert [editor.wait() for editor in editors] == [0, 0, 0]
    assert len(notes(file)) == 75


def test_a_save_waits_for_anothers_edit(file):
    saved = fl.Campaign()
    saved.note("saved")
    with ThreadPoolExecutor(1) as other, fl.Campaign.edit(file) as game:
        game.note("edited")
        saving = other.submit(saved.save, file, overwrite=True)
        with pytest.raises(TimeoutError):
            saving.result(timeout=0.2)
    assert notes(file) == ["saved"]


def test_any_thread_can_load_during_an_edit_in_its_own_process(file):
    with ThreadPoolExecutor(1) as other, fl.Campaign.edit(file) as game:
        game.note("edited")
        assert notes(file) == other.submit(notes, file).result(timeout=60) == []


def test_a_save_inside_ones_own_edit_writes_json_and_is_refused_on_sqlite(file):
    with fl.Campaign.edit(file) as game:
        game.note("edited")
        if file.suffix == ".db":
            with pytest.raises(fl.InvalidRequestError, match="open already"):
                game.save(file)
        else:
            game.save(file)
            with ThreadPoolExecutor(1) as other:
                other.submit(game.save, file).result(timeout=60)
            assert notes(file) == ["edited"]
    assert notes(file) == ["edited"]


def test_an_edit_saves_where_it_began_after_a_change_of_folder(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    os.mkdir("elsewhere")
    with fl.Campaign.edit(file.name) as game:
        os.chdir("elsewhere")
        game.note("moved")
    assert (notes(file), os.listdir()) == (["moved"], [])


@pytest.mark.parametrize("is_link", [False, True])
def test_a_file_with_the_name_of_the_lock_is_never_emptied(file, is_link):
    lock, other = Path(f"{file}.lock"), file.with_name("notes.txt")
    lock.unlink(missing_ok=True)
    if is_link and os.name != "posix":
        pytest.skip("needs symbolic links")
    if is_link:
        lock.symlink_to(other)
    lock.write_text("notes")
    with pytest.raises(fl.FileAccessError, match="lock is in the way"):
        write_note(file)
    assert lock.read_text() == "notes"


def test_a_wait_ends_at_the_limit(file, monkeypatch):
    monkeypatch.setattr(locking, "LOCK_SECONDS", 0.1)
    with ThreadPoolExecutor(1) as other, fl.Campaign.edit(file):
        error = other.submit(write_note, file).exception()
    assert isinstance(error, fl.FileAccessError) and error.errno == errno.ETIMEDOUT


@as_root
@pytest.mark.parametrize("has_lock_file", [False, True])
def test_a_read_only_campaign_opens(public_file, has_lock_file):
    write_note(public_file, "kept")
    lock = Path(f"{public_file}.lock")
    lock.chmod(0o444)
    if not has_lock_file:
        lock.unlink()
    public_file.chmod(0o444)
    public_file.parent.chmod(0o555)
    script = (
        "import os, sys, fortune_luck as fl\n"
        "with fl.Campaign.edit(sys.argv[2], create=True): load = fl.Campaign.load\n"
        "load(sys.argv[2]); os.setuid(1001); print(load(sys.argv[1]).journal[0].note)"
    )
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-c", script, public_file, Path(scratch, public_file.name)]
        assert subprocess.check_output(command, text=True) == "kept\n"


def test_an_empty_file_may_be_started_as_a_campaign(run, file):
    file.write_bytes(b"")
    assert run("campaign new", file).status == 0
    assert run("campaign new", file).status == 2


def test_an_error_has_the_errno_of_its_cause_even_after_pickling(file):
    for path, number in (file.with_stem("lost"), errno.ENOENT), (file.parent, errno.EISDIR):
        with pytest.raises(fl.FileAccessError) as caught:
            fl.Campaign.load(path)
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (copy.errno, str(copy)) == (number, str(caught.value))


def is_interrupted_at(number, file):
    """Make an edit, with a Ctrl-C as the library starts this line of its work."""
    lines = itertools.count()
    watched = ("locking", "contextlib", "campaign", "sqlite_connection")

    def trace(frame, event, arg):
        if Path(frame.f_code.co_filename).stem not in watched:
            return None
        if event == "line" and next(lines) == number:
            raise KeyboardInterrupt
        return trace

    old_trace = sys.gettrace()
    with contextlib.suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            with fl.Campaign.edit(file):
                return False
        finally:
            sys.settrace(old_trace)
    return True


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_at_any_line_of_an_edit_leaves_the_lock_free(file, monkeypatch):
    monkeypatch.setattr(locking, "LOCK_SECONDS", 0)
    # Unlike a signal, a trace can strike between a with block and a built-in lock's release.
    monkeypatch.setattr(locking, "_turns_lock", threading.RLock())
    number = 0
    while is_interrupted_at(number, file):
        with fl.Campaign.edit(file):
            number += 1
    assert number > 100


@pytest.mark.skipif(os.name != "posix", reason="Windows has its own locks")
@pytest.mark.filterwarnings("ignore:.*flock")
@pytest.mark.parametrize("name", ["game.json", "game.db"])
def test_without_flock_an_edit_waits_for_the_marker_file(tmp_path, monkeypatch, name):
    import fcntl

    def missing(*args):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", missing)
    file = tmp_path / name
    with ThreadPoolExecutor(1) as other, fl.Campaign.edit(file, create=True) as game:
        game.note("first")
        second = other.submit(write_note, file, "second")
        with pytest.raises(TimeoutError):
            second.result(timeout=0.3)
    assert notes(file) == ["first", "second"]
