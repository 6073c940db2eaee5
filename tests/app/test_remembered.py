"""What is kept between taps must be what drawing anew would give."""

from tests.app.player import Player


def test_the_screen_behind_a_dialog_is_owed_until_it_is_drawn():
    player = Player().imports("simplex.json")
    player.go(f"#/characters/{player.characters()['Ilse Marrow'].id}/build/skills")
    player.tap("Add skills", "Acrobatics")
    assert player.frame.dialog_only
    assert "Acrobatics" not in player.frame.page.regions["screen"]
    for frame in player.app.draw(), player.tap("Close").frame:
        assert not frame.dialog_only
        assert "Acrobatics" in frame.page.regions["screen"]


def test_a_list_follows_another_tab():
    player = Player().imports("simplex.json").go("#/characters")
    other = Player(player.storage).go("#/characters").tap("Ilse Marrow", "Share, print", "Rename")
    other.enter("field-name", "Ada")
    assert "Ada" in player.act("everywhere.refresh").text
    assert "Ilse" not in player.text
