"""A save loses nothing unasked, and whatever is saved loads again."""

import contextlib
import os
import shutil
import sqlite3

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import levels, lucks, rules, seeds

import fortune_luck as fl
from fortune_luck import tables


@pytest.fixture(params=["game.json", "game.db"])
def file(request, tmp_path):
    with_notes("first").save(tmp_path / request.param)
    return tmp_path / request.param


def with_notes(*texts, **settings):
    game = fl.Campaign(**settings)
    for text in texts:
        game.note(text)
    return game


def notes(file):
    return [entry.note for entry in fl.Campaign.load(file).journal]


def test_a_save_keeps_an_entry_that_another_program_added(file):
    mine = fl.Campaign.load(file)
    with fl.Campaign.edit(file) as theirs:
        theirs.note("theirs")
    for _ in "with nothing new", "with an entry of the same number":
        with pytest.raises(fl.InvalidSaveError, match="lose its entry 2.*overwrite=True"):
            mine.save(file)
        mine.note("mine")
    assert notes(file) == ["first", "theirs"]
    mine.save(file, overwrite=True)
    assert notes(file) == ["first", "mine", "mine"]


def test_a_campaign_may_take_back_what_it_last_loaded_or_saved(file):
    game = fl.Campaign.load(file)
    game.undo()
    game.note("second")
    game.save(file)
    game.undo()
    game.save(file)
    assert notes(file) == []
    with fl.Campaign.edit(file) as edited:
        edited.note("third")
    edited.undo()
    edited.save(file)
    assert notes(file) == []


def test_to_have_loaded_one_file_is_no_leave_to_cut_its_backup_short(file):
    backup = shutil.copy(file, file.with_stem("backup"))
    game = fl.Campaign.load(file)
    game.undo()
    with pytest.raises(fl.InvalidSaveError, match="lose its entry 1"):
        game.save(backup)


def test_a_file_whose_entries_are_all_in_the_campaign_is_extended(file):
    game = with_notes("first", "second")
    game.set_rules(fl.TEMPERED)
    game.save(file)
    assert fl.Campaign.load(file) == game


@pytest.mark.parametrize(
    "settings, lost", [({"seed": 0}, "seed"), ({"rules": fl.TEMPERED}, "rules")]
)
def test_a_seed_and_rules_are_something_to_lose(file, settings, lost):
    fl.Campaign(**settings).save(file, overwrite=True)
    with pytest.raises(fl.InvalidSaveError, match=f"lose its {lost}"):
        fl.Campaign().save(file)
    fl.Campaign().save(file, overwrite=True)
    fl.Campaign(**settings).save(file)


@pytest.mark.parametrize(
    "content", [b"my novel", b"{}", b"SQLite format 3\0 and then no more", None]
)
def test_any_other_file_is_replaced_only_on_request(file, content):
    file.write_bytes(content or b"")
    if content is None:
        with contextlib.closing(sqlite3.connect(file)) as other:
            other.execute("PRAGMA journal_mode = WAL")
            other.execute("CREATE TABLE recipes (name)")
    before = file.read_bytes()
    game = with_notes("mine")
    with pytest.raises(fl.InvalidSaveError):
        game.save(file)
    assert file.read_bytes() == before
    game.save(file, overwrite=True)
    assert notes(file) == ["mine"]
    assert file.read_bytes().startswith(b"SQLite") or file.suffix == ".json"
    game.undo()
    game.save(file)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a file that is open")
@pytest.mark.parametrize("put_in_place", [os.replace, shutil.copyfile])
def test_an_edit_notices_that_a_sync_program_replaced_the_file(file, put_in_place):
    synced = file.with_stem("synced")
    with_notes("first", *["theirs"] * 200).save(synced)

    def edit_during_a_sync():
        with fl.Campaign.edit(file) as game:
            game.note("mine")
            put_in_place(synced, file)

    with pytest.raises(fl.InvalidSaveError, match="left as it is"):
        edit_during_a_sync()
    assert notes(file) == ["first", *["theirs"] * 200]


@attrs.frozen
class Hero(fl.Luck):
    gold: int = 0


@attrs.frozen
class Prophecy(fl.Omen):
    words: str = ""


class Chatty(fl.Luck):
    def greeting(self):
        return "Hello"


@pytest.mark.parametrize("luck", [Hero(), Hero(gold=3), fl.Luck(omen=Prophecy(1, 2, "soon"))])
def test_a_luck_that_a_save_could_not_hold_is_refused(luck):
    game = fl.Campaign()
    with pytest.raises(fl.InvalidLuckError, match="gold|words"):
        game.add("Mara", luck)
    assert game.journal == ()
    with pytest.raises(fl.InvalidLuckError, match="gold|words"):
        fl.Party({"Mara": luck}).to_dict()


def test_a_subclass_without_fields_is_added_as_a_save_would_give_it_back():
    game = fl.Campaign()
    game.add("Mara", Chatty(5))
    assert game.luck("Mara") == fl.Luck(5)


def test_rules_that_a_save_could_not_hold_are_refused():
    @attrs.frozen
    class LoudOptions(tables.Options):
        volume: int = attrs.field(kw_only=True)

    loud = attrs.evolve(fl.STANDARD, options=LoudOptions(volume=11))
    for use in lambda: fl.Campaign(rules=loud), lambda: fl.Campaign().set_rules(loud):
        with pytest.raises(fl.InvalidRulesError, match="options.volume"):
            use()


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.check("Mara"),
        lambda game: game.fortune_roll(),
        lambda game: game.note("x"),
        lambda game: game.remove("Mara"),
        lambda game: game.set_level("Mara", 3),
        lambda game: game.undo(),
    ],
)
def test_a_function_may_look_at_the_campaign_that_calls_it_but_not_change_it(change):
    game = fl.Campaign(seed=1)
    game.add("Mara")

    def meddle(*_):
        assert game.luck("Mara") == fl.Luck()
        change(game)

    for call in (
        lambda: game.check("Mara", grader=meddle),
        lambda: game.check("Mara", game_roll=fl.GameRoll.from_function(meddle, meddle)),
        lambda: game.resolve("Mara", map(meddle, [2, 5, 9])),
        lambda: game.set_companions("Mara", map(meddle, ["Tobin"])),
    ):
        with pytest.raises(fl.InvalidRequestError, match="function that it is calling"):
            call()
    assert len(game.journal) == 1
    assert game.check("Mara").faces == (6, 8, 10)  # the first dice of seed 1


NAMES = st.sampled_from(["Mara", "Mara ", "Zoë", "Zoe\u0308", "\udc00", "1"])
ROLLS = st.sampled_from([None, *map(fl.GameRoll.from_text, ["4dF >= 1", "d% <= 45"])])
DATA = st.none() | st.floats() | st.text() | st.dictionaries(st.text(), st.integers())


def call(method, *args, **keywords):
    return st.tuples(st.just(method), st.tuples(*args), st.fixed_dictionaries(keywords))


CALLS = st.one_of(
    call("add", NAMES, lucks | st.sampled_from([Hero(), Chatty()])),
    call("remove", NAMES),
    call("rename", NAMES, NAMES),
    call("set_party", st.lists(NAMES, max_size=3)),
    call("check", NAMES, game_roll=ROLLS, note=st.text(), data=DATA),
    call("check", NAMES, grader=st.just("calls back")),
    call("fortune_roll", NAMES, st.integers(-1, 4), entity=st.sampled_from([None, "faction"])),
    call("vane", NAMES),
    call("set_level", NAMES, levels),
    call("set_rules", rules),
    call("lift_omen", NAMES),
    call("note", st.text()),
    call("undo"),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.none() | seeds, st.lists(CALLS, min_size=8, max_size=25))
def test_whatever_is_saved_loads_and_is_equal(tmp_path_factory, seed, calls):
    game = fl.Campaign(seed=seed)
    game.add("Mara")
    for method, args, keywords in calls:
        if "grader" in keywords:
            keywords = {"grader": lambda reading: game.check("Mara").grade}
        with contextlib.suppress(fl.FortuneLuckError):
            getattr(game, method)(*args, **keywords)
    folder = tmp_path_factory.mktemp("saves")
    for file in folder / "game.json", folder / "game.db":
        game.save(file)
        loaded = fl.Campaign.load(file)
        assert (loaded, loaded.journal, loaded.party) == (game, game.journal, game.party)


def test_a_save_does_not_bring_back_what_another_program_undid(file):
    mine = fl.Campaign.load(file)
    with fl.Campaign.edit(file) as theirs:
        theirs.undo()
    mine.note("mine")
    with pytest.raises(fl.InvalidSaveError, match="such as an undo.*overwrite=True"):
        mine.save(file)
    assert notes(file) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
@pytest.mark.parametrize("name", ["copy.json", "copy.db"])
@pytest.mark.parametrize("is_there_but_empty", [False, True])
@pytest.mark.parametrize("mode, expected", [(0o600, 0o600), (0o440, 0o640), (0o666, 0o644)])
def test_a_copy_is_no_more_open_than_its_source(
    run, file, name, is_there_but_empty, mode, expected
):
    file.chmod(mode)
    converted, saved = file.with_name(name), file.with_name("saved-" + name)
    old_mask = os.umask(0o022)
    try:
        if is_there_but_empty:
            saved.touch()
        assert run("campaign convert", file, converted).status == 0
        fl.Campaign.load(file).save(saved)
    finally:
        os.umask(old_mask)
    assert [each.stat().st_mode & 0o777 for each in (converted, saved)] == [expected] * 2


def test_rules_that_are_only_equal_are_each_saved_as_they_are(file):
    for value in 1, True, 1.0:
        house = fl.STANDARD.with_changes({"events": {"miracle": {"data": [value]}}})
        fl.Campaign(rules=house).save(file.with_stem(repr(value)))
        with fl.Campaign.edit(file) as game:
            game.set_rules(house)
        for each in file, file.with_stem(repr(value)):
            (saved,) = fl.Campaign.load(each).rules.events["miracle"].data
            assert type(saved) is type(value)


def test_a_campaigns_party_has_its_rules_and_those_who_are_alone_but_no_seed(file):
    with fl.Campaign.edit(file) as game:
        game.set_rules(fl.UNNARRATED)
        game.add("Mara")
        game.add("Ogre")
        game.set_companions("Ogre", [])
        game.check("Ogre")
        game.rename("Ogre", "Grub")
    with fl.Campaign.edit(file) as edited:
        for game in edited, fl.Campaign.load(file):
            assert game.party.with_member("Zed", fl.Luck()).companions("Zed") == ("Mara",)
            run = fl.analysis.simulate_party(game.party, runs=1, rounds=1)["Mara"]
            assert run.replay(0)[0].rules == fl.UNNARRATED
    assert fl.Campaign(seed=1).party.seed is None
