import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yukon_shared import Card, Command, Game, IllegalMove, Move, Position, Unreadable, Variant
from yukon_shared.cards import CARDS, MOVES, RANKS, SUITS
from yukon_shared.protocol.messages import MESSAGE, BoardState

deals = st.integers(1, 10**20 - 1).map(str) | st.binary(min_size=16, max_size=16).map(bytes.hex)


@st.composite
def histories(draw):
    """The games along one line of random moves."""
    games = [Game.deal(draw(st.sampled_from(Variant)), draw(deals))]
    choose = draw(st.randoms(use_true_random=True)).choice
    while len(games) < 60 and (moves := games[-1].legal_moves()):
        games.append(games[-1].play(choose(moves)))
    return games


@given(histories())
def test_there_are_always_52_distinct_cards(games):
    for position in (game.position() for game in games):
        out = [card.strip("<>") for column in position.columns for card in column]
        home = [r + s for s, n in zip(SUITS, position.foundations, strict=True) for r in RANKS[:n]]
        assert sorted(out + home) == sorted(CARDS)


@given(histories())
def test_undo_and_restart_restore_exactly(games):
    assert [game.undo() for game in games[1:]] == games[:-1]
    assert games[-1].play(Command.RESTART) == games[0]


@given(histories())
def test_what_a_racer_is_sent_never_holds_a_face_down_card(games):
    for game in games:
        face_down = re.findall("<(..)>", str(game.position()))
        sent = game.view().model_dump_json() + BoardState.of("r", 0, game.board).model_dump_json()
        assert len(face_down) == game.view().hidden
        assert not [card for card in face_down if card in sent]


@settings(max_examples=30)
@given(histories())
def test_the_listed_moves_are_exactly_those_that_are_accepted(games):
    def accepted(move):
        try:
            return games[-1].play(move)
        except IllegalMove:
            return None

    assert set(filter(accepted, MOVES.values())) == set(games[-1].legal_moves())


@given(histories())
def test_positions_games_and_boards_survive_their_text_forms(games):
    game = games[-1]
    assert Position.parse(str(game.position())) == game.position()
    assert Game.model_validate_json(game.model_dump_json()) == game
    message = BoardState.of("r", 0, game.board).model_dump_json()
    assert MESSAGE.validate_json(message).board() == game.board


@pytest.mark.parametrize(("kind", "known"), [(Card, CARDS), (Move, MOVES)])
def test_cards_and_moves_survive_their_text_forms(kind, known):
    for text, value in known.items():
        assert str(value) == text
        assert kind.parse(text) == kind.parse(f" {text.lower().replace('t', '10')} ") == value
        assert kind.model_validate_json(value.model_dump_json()) == value


@given(st.sampled_from([Card, Move, Position]), st.text())
def test_any_other_text_is_unreadable(kind, text):
    try:
        value = kind.parse(text)
    except Unreadable:
        return
    assert kind.parse(str(value)) == value


@pytest.mark.parametrize("columns", ["KS KS//////", "KS <QS>//////", "KS QS/", "KS//////"])
def test_an_impossible_position_is_unreadable(columns):
    with pytest.raises(Unreadable):
        Position.parse(f"yukon 13,13,13,11 {columns}")
