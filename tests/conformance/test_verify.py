"""``verify`` and ``export``, on ports that are right and on ports that go wrong."""

import json
import os
import signal
import sys

import pytest

import fortune_luck as fl

REFERENCE = [sys.executable, "-m", "fortune_luck", "answer"]
PORT = """
import json, os, subprocess, sys, time
from fortune_luck.conformance.protocol import answer
for line in sys.stdin:
    reply = answer(json.loads(line))
    {fault}
    print(json.dumps(reply), flush=True)
"""


@pytest.fixture(autouse=True)
def _keep_signal_handlers(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)


def port(fault):
    return sys.executable, "-c", PORT.format(fault=fault)


@pytest.mark.thorough
def test_the_reference_agrees_with_itself(run):
    status, out, _ = run("verify --topic omens,party --random 300 --seed 1 --", *REFERENCE)
    assert status == 0
    assert "ok   random          300 of 300" in out


def test_a_wrong_port_is_shown_the_case_the_ruling_and_the_keys(run):
    fault = "reply['shift'] += reply['pattern'] == 'triple:6'"
    status, out, _ = run("verify --topic doubles,triples --", *port(fault))
    assert status == 1
    assert "ok   doubles" in out
    assert "FAIL triples" in out
    for shown in "triples/triple-6:", "#ignored-roll", '"faces": [6, 6, 6]', "shift: expected -14, got -13":  # fmt: skip
        assert shown in out


@pytest.mark.parametrize(
    ("fault", "shown"),
    [
        ("reply['luck']['doubles'] = 0", "luck.doubles: expected false, got 0"),
        ("reply['luck']['tallies']['sixes'] = 0", "luck.tallies.sixes: expected no such key, got 0"),
        ("del reply['pattern']", "pattern: expected null, got no such key"),
        ("reply = {'error': 'oops', 'message': '\\x1b'}", 'got "oops" "\\u001b"'),
        ("raise RuntimeError('boom')", "exited with status 1"),
        ("sys.exit('boom')", "stderr: boom"),
        ("print('Loading\\x1b...')", "printed 'Loading\\x1b...'"),
        ("print(7)", "printed '7'"),
        ("sys.stdout.write('x' * 10**7)", "which is no reply"),
        ("time.sleep(60)", "hangs"),
        ("os.close(1); time.sleep(60)", "closed its output"),
        ("import atexit; atexit.register(print, json.dumps(reply)); continue", "buffers"),
        ("import atexit; atexit.register(print, 'Bye')", "printed 'Bye'"),
    ],
)  # fmt: skip
@pytest.mark.thorough
def test_a_faulty_port_gets_a_clear_message(run, fault, shown):
    patience = 3 if shown in ("hangs", "buffers") else 60
    status, out, _ = run(f"verify --topic omens --timeout {patience} --", *port(fault))
    assert (status, shown in out, "\x1b" in out) == (1, True, False)


def test_a_port_without_an_optional_op_is_told_how_to_skip_it(run):
    fault = "reply = reply if 'grade' in reply else {'error': 'invalid_request'}"
    assert "--skip karma\n" in run("verify --topic omens,karma --", *port(fault)).out


def test_further_keys_floats_and_a_noisy_stderr_are_allowed(run):
    fault = "reply['shift'] *= 1.0; reply['note'] = 1; print('x' * 100_000, file=sys.stderr)"
    assert run("verify --topic omens --", *port(fault)).status == 0


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("ending", ["pass", "sys.exit(3)"])
def test_no_process_is_left_behind(run, ending):
    os.mkfifo("alive")
    listener = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)
    child = "subprocess.Popen(['sleep', '600'], stdout=open('alive', 'w'))"
    run("verify --topic tallies --", *port(f"{child}; {ending}"))
    os.set_blocking(listener, True)
    assert os.read(listener, 1) == b""  # the end comes once every writer is gone
    os.close(listener)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("verify -- ./no-such-port", "Cannot start"),
        ("verify --topic tripels -- true", "'triples'"),
        ("verify --topic omens --skip omens -- true", "both --topic and --skip"),
        ("verify --seed 1 -- true", "--random"),
        ("verify", "command"),
    ],
)
def test_refusals(run, line, named):
    status, _, err = run(line)
    assert (status, named in err) == (2, True)


@pytest.mark.thorough
def test_a_kit_for_house_rules(run, tmp_path):
    (tmp_path / "house.toml").write_text('patterns."triple:6".shift = -7')
    assert run("export kit --rules house.toml").status == 0
    assert fl.load_rules("kit/rules.json") == fl.load_rules("house.toml")
    cases = json.loads((tmp_path / "kit/vectors/triples.json").read_bytes())["cases"]
    assert {c["id"]: c["reply"]["shift"] for c in cases}["triples/triple-6"] == -7
    assert len(list(tmp_path.glob("kit/schemas/*.json"))) == 5
    verify = "verify --rules house.toml --topic triples --random 300 --seed 1 --"
    assert run(verify, *REFERENCE).status == 1
    assert run(verify, *REFERENCE, "--rules", "kit/rules.json").status == 0


@pytest.mark.thorough
def test_house_rules_that_void_the_vectors_are_still_checked(run, tmp_path):
    (tmp_path / "port.toml").write_text("die_types.10 = false")
    (tmp_path / "house.toml").write_text('die_types.10 = false\npatterns."triple:3".shift = 9')
    status, out, _ = run(
        "verify --core --rules house.toml --seed 1 --", *REFERENCE, "--rules=port.toml"
    )
    assert (status, "FAIL random" in out) == (1, True)


@pytest.mark.skipif(os.name != "nt", reason="only Windows has .cmd programs")
def test_a_cmd_program_is_found_by_its_short_name(run, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/my-port.cmd").write_text(f'@"{sys.executable}" -m fortune_luck answer\n')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    assert run("verify --topic omens --timeout 60 -- my-port").status == 0


@pytest.mark.thorough
def test_core_asks_nothing_that_a_plugin_could_leave_out(run):
    fault = (
        "request = json.loads(line); "
        "assert 'error' not in reply and 'rules' not in request, line; "
        "assert request['op'] in ('check', 'dice_needed', 'vane', 'fortune'), line"
    )
    status, out, _ = run("verify --core --random 500 --seed 1 --", *port(fault))
    assert (status, "ok   random          500 of 500" in out, "ok   game-rolls" in out) == (
        0,
        True,
        True,
    )


def test_core_can_be_asked_of_a_port_with_other_tables(run):
    tempered = [sys.executable, "-m", "fortune_luck", "answer", "--rules", "tempered"]
    assert run("verify --core --rules tempered --random 50 --", *tempered).status == 0
    assert run("verify --core --rules unnarrated --random 50 --", *tempered).status == 1


@pytest.mark.thorough
def test_random_cases_carry_house_rules_and_game_grades_unless_those_are_skipped(run):
    for key, topic in ("rules", "house-rules"), ("game_grades", "game-rolls --skip scores"):
        ignoring = port(
            f"reply = answer({{k: v for k, v in json.loads(line).items() if k != {key!r}}})"
        )
        line = "verify --topic omens --random 60 --seed 1"
        assert "FAIL random" in run(f"{line} --", *ignoring).out
        assert run(f"{line} --skip {topic} --", *ignoring).status == 0
