import json
from pathlib import Path

import pytest

import simplex
from simplex.cli import main
from simplex.errors import SimplexError

SAMPLES = Path(__file__).parent / "samples"
ILSE, ANSA = str(SAMPLES / "simplex.json"), str(SAMPLES / "savage-worlds.json")
BOSS, TWO = (str(SAMPLES / "statblocks" / name) for name in ("boss.txt", "two-in-markdown.txt"))


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main(words) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in words else out

    return run


def test_roll(run):
    assert run("roll", "2d1+3", "--json") == {"total": 5}
    assert run("roll", "-1+d1", "--json") == {"total": 0}
    assert run("roll", "-D1", "-max(1,2)", "--json") == {"total": -3}
    assert run("roll", "3x2d1", "--json") == {"results": [2, 2, 2]}
    assert run("roll", "2d1", "+", "3>=5").endswith("[1] [1] + 3 = 5  Success\n")
    assert (
        run("roll", "9d100", "--seed", "-7")
        == run("roll", "9d100", "--seed", "-7")
        != run("roll", "9d100", "--seed", "8")
    )


def test_odds(run):
    odds = run("odds", "2d6>=7", "--json")
    assert (odds["mean"], odds["chances"]["2"], odds["success"]) == pytest.approx((7, 1 / 36, 21 / 36))
    endless = run("odds", "d6!", "--json")
    assert (endless["success"], 0 < endless["tail"] < 1e-10) == (None, True)
    assert "best" in run("odds", "3s8", "--json")["note"]
    assert " 7  16.67% " + "#" * 40 in run("odds", "2d6")


def test_sheet(run):
    assert run("sheet", ANSA, "--json") == [
        {
            "name": "Ansa Reed",
            "wild_card": True,
            "attributes": json.loads(Path(ANSA).read_text())["attributes"],
            "skills": {each["name"]: each["die"] for each in json.loads(Path(ANSA).read_text())["skills"]},
            "pace": 6,
            "parry": 6,
            "toughness": 7,
            "armor": 2,
            "skill_points_spent": 15,
            "warnings": [],
        }
    ]
    assert "Points left: 6" in run("sheet", ILSE)


def test_sheet_invents_nothing_for_a_block_cut_short(run):
    _, elder = run("sheet", TWO, "--json")
    assert (elder["parry"], elder["toughness"], list(elder["attributes"])) == (
        None,
        None,
        ["agility", "smarts", "spirit"],
    )
    assert "Vigor is missing." in elder["warnings"]


def test_attack_and_duel(run):
    # Score 10 against defense 21: an 11, or a critical.
    assert run("attack", ILSE, ILSE, "--json")["hit"] == pytest.approx(3 / 36)
    assert list(run("attack", ANSA, BOSS, "--json")["outcomes"]) == ["none", "shaken", "1", "2", "3", "4+"]
    duel = run("duel", ILSE, ILSE, "--json")
    assert (duel["first_wins"] > 0.5, duel["first_wins"] + duel["second_wins"]) == (True, pytest.approx(1))
    assert "Ansa Reed wins" in run("duel", ANSA, TWO)


def test_a_name_cannot_drive_the_terminal(run, tmp_path):
    (tmp_path / "a.json").write_text(Path(ILSE).read_text().replace("Ilse", "\\u001b[2J"))
    assert "\x1b" not in run("sheet", str(tmp_path / "a.json"))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["roll", "2d"], "At character"),
        (["roll", "-1+?"], "At character 4"),
        (["sheet", "--", "-1.json"], "simplex: -1.json: No such file"),
        (["odds", "10000d6"], "odds"),
        (["sheet", "nowhere.json"], "nowhere.json: No such file"),
        (["sheet", __file__], "test_cli.py: "),
        (["duel", ILSE, ANSA], "different games"),
        (["serve", "--port", "70000"], "A port is from"),
        (["fly"], "invalid choice"),
        ([], "required"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(words, reason, capsys):
    assert main(words) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), reason in error) == ("", 1, True)


def test_the_package_refuses_a_modifier_that_it_does_not_know():
    (ansa,) = simplex.load(ANSA)
    assert simplex.attack(ansa, ansa, wild_attack=1).hit == pytest.approx(13 / 16)
    with pytest.raises(SimplexError, match="no modifier “wild”"):
        simplex.attack(ansa, ansa, wild=1)
