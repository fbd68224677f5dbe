from concurrent.futures import ThreadPoolExecutor

import pytest

from lowband import GM, Campaign, Item, Panel, Plugin, Refusal, Seat
from lowband.log.verify import differences
from lowband.play.seats import ASSISTANT, TABLE, Role

VEX, KIT = Seat.of("Vex"), Seat.of("Kit")


@pytest.fixture
def c(tmp_path):
    with Campaign.create(tmp_path / "c", "radiopunk", gm=True, seed=1) as campaign:
        campaign.raises_bugs = True
        for line in ("/pc add Vex", "/pc add Kit", "/clock add Mole hidden=yes"):
            assert campaign.submit(line).ok
        yield campaign


def actor(reply):
    return next(event.data["actor"] for event in reply.events if event.kind == "check")


def test_a_character_acts_for_itself_whoever_is_in_the_spotlight(c):
    assert actor(c.submit("/act cool dice=3,4", seat=KIT)) == "Kit"
    for line in ("I wait.", "/roll d6", "? Is it dark?", "/sheet", "/cast", "/find wait"):
        assert c.submit(line, seat=KIT).ok, line
    assert list(differences(c.store, c.rules)) == []


@pytest.mark.parametrize(
    "line",
    ["/act cool as=Vex", "@ run as=vex", "/mod add limp as=Vex", "/as Kit", "/strikes 1", "/npc"],
)
def test_a_character_does_nothing_for_anyone_else(c, line):
    before = c.head
    assert "You play Kit" in c.submit(line, seat=KIT).refusal
    assert c.head == before


@pytest.mark.parametrize("seat", [KIT, TABLE, ASSISTANT])
@pytest.mark.parametrize(
    "line",
    ["/undo", "undo", "/x", "/secrets", "/show", "/overrule /strikes 1", "/set dice ask",
     "/roll d6 hidden=yes", "/tick mo", "/write", "/branch", "/strike-rows a"],
)  # fmt: skip
def test_what_is_the_gms(c, seat, line):
    before, reply = c.head, c.submit(line, seat=seat)
    assert not reply.ok and "Mole" not in reply.text and c.head == before


def test_only_the_terminal_opens_an_editor_and_no_line_reads_a_file(c, tmp_path):
    c.editor = lambda text: "Written."
    assert not c.submit("/write", seat=Seat(Role.GM)).ok
    assert c.submit("/write").ok
    (file := tmp_path / "list.txt").write_text("one\ntwo\n")
    assert not any(c.submit(f"{name} {file}", seat=TABLE).ok for name in ("/draw", "/table use"))


def test_a_question_belongs_to_its_seat(c):
    c.submit("@ pick the lock", seat=VEX)
    c.submit("@ kick the door", seat=KIT)
    assert c.submit("/strikes 1").question is None
    with Campaign.open(c.store.path) as other:
        assert "lock" in str(other.view(VEX).question) and "door" in str(other.view(KIT).question)
    assert not c.submit("as=Kit", seat=VEX).ok
    assert actor(c.submit("", seat=VEX)) == "Vex"
    assert c.submit("/cancel", seat=VEX).text == "No question is open."
    assert actor(c.submit("", seat=KIT)) == "Kit"


def test_a_roll_in_the_air_holds_up_other_rolls_and_the_gm_may_drop_it(c):
    c.submit("/set dice ask")
    assert c.submit("/act cool", seat=VEX).question
    assert "Another seat" in c.submit("/act cool dice=1,2", seat=KIT).refusal
    assert c.submit("I hold my breath.", seat=KIT).ok
    c.submit("/cancel")
    assert c.view(VEX).question is None


def test_each_seat_has_its_own_view(c):
    c.submit("/secret You know the guard to=Kit")
    notes = Plugin("notes")
    notes.panel("notes")(lambda board: Panel("Notes", (Item("open"), Item("shut", audience=GM))))
    notes.panel("prep")(lambda board: Panel("Prep", audience=GM))
    c.rules.plugins = (*c.rules.plugins, notes)
    gm, kit, vex = c.view(), c.view(KIT), c.view(VEX)
    assert [each.number for each in gm.secrets] == [1, 2] and len(gm.clocks) == 1
    assert [each.text for each in kit.secrets] == ["You know the guard"]
    assert vex.secrets == vex.clocks == []
    assert "prep" in gm.panels and "prep" not in vex.panels
    assert vex.panels["notes"].items == (Item("open"),)


def test_a_solo_player_is_not_shown_the_directors_secrets():
    with Campaign.draft("radiopunk", seed=1) as solo:
        solo.submit("/secret Mine")
        assert [each.text for each in solo.view().secrets] == ["Mine"]


def test_news_since_a_cursor_follows_play_corrections_and_undo(c):
    def said(news):
        return [event.text for turn in news.turns for event in turn.events]

    start = c.since(None, TABLE)
    assert "Mole" not in repr(start) and "Mole" in repr(c.since())
    with Campaign.open(c.store.path) as other:
        other.submit("One.")
        other.submit("Two.")
    news = c.since(start.cursor, TABLE)
    assert (news.stands, news.undone, said(news)) == (4, 0, ["One.", "Two."])
    assert said(c.since(news.cursor, TABLE)) == []
    for line in ("/undo", "Three."):
        c.submit(line)
    news = c.since(news.cursor, TABLE)
    assert (news.stands, news.undone, said(news)) == (5, 1, ["Three."])
    c.submit("/edit One -> Uno")
    news = c.since(news.cursor, TABLE)
    assert (news.stands, said(news)) == (4, ["Uno.", "Three."])
    c.submit("/undo")
    assert said(c.since(news.cursor, TABLE)) == ["One.", "Three."]
    with pytest.raises(Refusal):
        c.since(999)


def test_other_threads_are_served(c):
    def play(number):
        seat = (VEX, KIT)[number % 2]
        assert c.view(seat).seat == seat
        return actor(c.submit("/act cool dice=6,6", seat=seat))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(12))) == ["Vex", "Kit"] * 6


def test_a_campaign_that_has_been_closed_says_so_and_is_not_called_damaged(tmp_path):
    with Campaign.create(tmp_path / "a.lowband", "oracle", gm=True) as campaign:
        campaign.submit("/roll d6")
    assert "has been closed" in campaign.submit("/roll d6").refusal
    with pytest.raises(Refusal, match="has been closed"):
        campaign.view()
