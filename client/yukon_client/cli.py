"""The `yukon-race` command. Each subcommand imports what it needs, so that all start quickly."""

from contextlib import suppress
from typing import Annotated

import typer

from yukon_client.terminal.command import Subcommand
from yukon_shared import Unreadable, Variant
from yukon_shared.deals import deal_name, layout
from yukon_shared.protocol.fields import DealKind, Strength

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def parse_deal(text: str) -> str:
    try:
        return deal_name(text)
    except Unreadable as error:
        raise typer.BadParameter(str(error)) from None


def parse_variant(text: str) -> Variant:
    try:
        return Variant(text)
    except ValueError:
        raise typer.BadParameter(f"The variants are {', '.join(Variant)}.") from None


def parse_seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) <= 86400:
            return seconds
    raise typer.BadParameter("Give a number of seconds above 0 and up to 86400, such as 2 or 0.5.")


Room = Annotated[str, typer.Argument(metavar="ROOM", help="The room's code or link.")]
Server = Annotated[
    str, typer.Option(metavar="URL", envvar="YUKON_SERVER", help="Unless a link names the server.")
]
Password = Annotated[
    str | None, typer.Option(envvar="YUKON_PASSWORD", help="The server's, if it has one.")
]
VariantArgument = Annotated[
    Variant, typer.Argument(metavar="VARIANT", parser=parse_variant, help=", ".join(Variant))
]
NewVariant = Annotated[
    Variant | None,
    typer.Option(
        "--variant", metavar="VARIANT", parser=parse_variant, help="yukon, russian or alaska."
    ),
]
Pace = Annotated[
    float | None,
    typer.Option(metavar="S", parser=parse_seconds, help="Seconds for an average move."),
]
LOCAL = "localhost:8000"


@app.callback()
def main() -> None:
    """Yukon, Russian and Alaska solitaire from the terminal."""


@app.command(cls=Subcommand)
def deal(
    name: Annotated[str, typer.Argument(metavar="DEAL", parser=parse_deal, help="Number or seed.")],
) -> None:
    """Print a deal's full layout, a column a line. A face-down card is written <JD>."""
    for column in layout(name):
        print(*column)


@app.command(cls=Subcommand)
def solve(
    variant: VariantArgument,
    deals: Annotated[
        list[str], typer.Argument(metavar="DEAL", parser=parse_deal, help="Numbers or seeds.")
    ],
    seconds: Annotated[
        float, typer.Option(metavar="S", parser=parse_seconds, help="Time for each deal.")
    ] = 10,
) -> None:
    """Print a line a deal: won and the moves, lost (proven), or unknown (time ran out)."""
    from yukon_client.solving import print_verdicts

    print_verdicts(variant, deals, seconds)


@app.command(cls=Subcommand)
async def play(
    room: Annotated[
        str | None, typer.Argument(metavar="ROOM", help="A code or link. Else a room is made.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name. It is remembered.")] = None,
    variant: NewVariant = None,
    deal: Annotated[
        str | None,
        typer.Option(help="winnable, easy or random for a secret deal, or a number or seed."),
    ] = None,
    bots: Annotated[
        list[Strength] | None,
        typer.Option(
            "--bot",
            metavar="STRENGTH",
            case_sensitive=False,
            help="Seat a casual, skilled or expert bot. May be repeated.",
        ),
    ] = None,
    guest: Annotated[
        bool, typer.Option("--guest", help="Be a new player, and remember nothing.")
    ] = False,
    server: Server = LOCAL,
    password: Password = None,
) -> None:
    """Create a room or join one, and race with keys or mouse."""
    from yukon_client.terminal.playing import play_in

    if room is not None and (variant or deal or bots):
        raise Unreadable("--variant, --deal and --bot are for a new room. Leave them out to join.")
    settings = {"variant": variant or Variant.YUKON, "bots": bots or [], **_deal_setting(deal)}
    await play_in(room, settings, name=name, guest=guest, server=server, password=password)


def _deal_setting(text: str | None) -> dict[str, str]:
    if text is None:
        return {}
    with suppress(ValueError):
        return {"deal_kind": DealKind(text.strip().lower())}
    try:
        return {"deal": deal_name(text)}
    except Unreadable as error:
        raise Unreadable(f"{error} The secret ones are {', '.join(DealKind)}.") from None


@app.command(cls=Subcommand)
async def watch(room: Room, server: Server = LOCAL, password: Password = None) -> None:
    """Follow a room from race to race. A watch-only link will do."""
    from yukon_client.terminal.watching import watch_room

    await watch_room(room, server, password)


@app.command(cls=Subcommand)
async def leaderboard(
    variant: VariantArgument,
    board: Annotated[
        str, typer.Argument(metavar="BOARD", help="fastest, today, week, rating, daily, deal-N")
    ] = "fastest",
    live: Annotated[bool, typer.Option("--live", help="Follow it as it changes.")] = False,
    json: Annotated[bool, typer.Option("--json", help="A line of JSON for each state.")] = False,
    me: Annotated[bool, typer.Option("--me", help="The page around your own row.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many rows.")] = 20,
    offset: Annotated[int, typer.Option(min=0, help="How many rows to skip.")] = 0,
    server: Server = LOCAL,
    password: Password = None,
) -> None:
    """Print a leaderboard, or follow it."""
    from yukon_client.terminal.leaderboard import Query, print_leaderboard

    query = Query(variant, board, limit, offset, me)
    await print_leaderboard(query, server, password, live=live, json=json)


@app.command(cls=Subcommand)
async def bot(
    room: Room,
    strength: Annotated[Strength, typer.Option(case_sensitive=False)] = Strength.SKILLED,
    name: Annotated[str | None, typer.Option(help="Else it is named by its strength.")] = None,
    pace: Pace = None,
    races: Annotated[int | None, typer.Option(min=1, help="Leave after this many.")] = None,
    server: Server = LOCAL,
    password: Password = None,
) -> None:
    """Join a room as a labelled bot, and play race after race."""
    from yukon_client.terminal.bot import Style, run_bot

    await run_bot(room, name, Style(strength, pace), races, server, password)


@app.command(cls=Subcommand)
async def demo(
    variant: NewVariant = None,
    bots: Annotated[int, typer.Option(min=2, max=8, help="How many race.")] = 4,
    pace: Pace = 0.8,
    countdown: Annotated[int, typer.Option(min=0, max=60, help="Seconds to open a link.")] = 8,
    races: Annotated[int, typer.Option(min=1, help="How many to run.")] = 1,
    server: Server = LOCAL,
    password: Password = None,
) -> None:
    """Fill a room with bots and follow it: a whole race in about a minute."""
    from yukon_client.terminal.demo import Show, run_demo

    await run_demo(Show(variant or Variant.YUKON, bots, pace, countdown, races), server, password)
