from kartentisch.games.lotterie.game import LOTTERIE
from kartentisch.games.lotterie.rules import LotterieRules
from kartentisch.protocols import OFFER
from kartentisch.table.draft import Draft, Person
from tests.drivers.evenings import lotterie, refused


def drafted(*answers, bots=0):
    draft = Draft(LOTTERIE, LotterieRules(), bots)
    for answer in answers:
        draft.answer(answer)
    return draft


def names(draft):
    return [seat.name for seat in draft.setup().seats]


def test_empty_names_and_computer_players():
    assert names(drafted("n", "3", "", "robo-lion", " ", "1", bots=2)) == [
        "11",
        "robo-lion",
        "33",
        "Robo-Hamster",
        "Robo-Snail",
    ]


def test_computer_players_take_seats_from_the_eight():
    with refused("players"):
        drafted("n", "6", bots=3)
    with refused("table_full"):
        drafted("n", "8").add_bot()


def test_going_back_returns_each_answer_and_keeps_guests():
    draft = drafted("n", "3", "Anna")
    draft.join("Oma", "phone")
    draft.answer("Ben")
    assert [draft.back() or draft.retyping for _ in range(4)] == ["Ben", "Anna", "", ""]
    assert draft.question is OFFER
    assert draft.name_of("phone") == "Oma"


def test_guests_beyond_the_number_get_seats_and_free_seats_can_be_dropped():
    draft = drafted("n", "1", "Anna")
    draft.join("Oma", "phone")
    assert (draft.players, draft.question.name) == (2, "stake")
    draft = drafted("n", "5", "Anna", "Ben")
    draft.remove_seat("nobody")
    assert draft.players == 5
    draft.remove_seat("Anna")
    draft.start()
    assert names(draft) == ["Ben"]


def test_taking_over_the_last_company():
    draft = drafted()
    draft.take_over(lotterie(["Anna", "Ben"], bots=1).seats)
    draft.answer("3")
    assert names(draft) == ["Anna", "Ben", "Robo0"]


def test_nothing_chosen_is_lost_and_what_is_offered_is_accepted():
    draft = drafted("n", "6")
    draft.take_over(lotterie(3).seats)
    assert (draft.players, len(draft.people)) == (6, 3)
    draft = drafted("n", "4", "", "", "")
    draft.remove_seat("11")
    draft.answer("")
    assert [person.name for person in draft.people] == ["22", "33", "11"]


def test_a_seat_claimed_by_mistake_stays_when_it_is_given_up():
    draft = drafted("n", "2", "Oma")
    draft.claim("Oma", "phone")
    draft.leave("phone")
    assert (draft.players, draft.people) == (2, [Person("Oma")])
