"""Plays in the terminal as a person does: reads the screen, presses keys and uses the mouse."""

import asyncio
from contextlib import asynccontextmanager

from tests.racing import PATIENCE
from yukon_client.terminal.app import RoomApp
from yukon_shared import Card


@asynccontextmanager
async def in_terminal(room, link="the-link"):
    async with RoomApp(room, link).run_test(size=(80, 24)) as pilot:
        yield Player(pilot)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.room = pilot, pilot.app, pilot.app.room
        self.press = pilot.press

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def screen(self):
        return "\n".join(strip.text for strip in self.strips())

    async def until(self, condition):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (value := condition()):
            assert asyncio.get_running_loop().time() < deadline, self.screen()
            await asyncio.sleep(0.01)
        return value

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.screen() for text in texts))

    async def find(self, card):
        """Where a card's name is written among the columns."""
        label = Card.parse(card).label

        def point():
            rows = enumerate(self.screen().splitlines()[:-2])
            return next(((row.index(label), y) for y, row in rows if label in row[:56]), None)

        return await self.until(point)

    async def ink(self, card):
        x, y = await self.find(card)
        return next(iter(self.strips()[y].crop(x, x + 1))).style.color.get_truecolor()

    async def click(self, card, **options):
        await self.pilot.click(offset=await self.find(card), **options)

    async def drag(self, card, onto):
        start, end = await self.find(card), await self.find(onto)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.mouse_up(offset=end)

    async def has_played(self, *moves):
        """The server has confirmed this line, and the table has caught up with it."""
        await self.until(lambda: [str(step.move) for step in self.room.board.line] == [*moves])
        await self.until(lambda: self.app.table.board == self.room.board)

    async def win(self, line):
        """Types the rest of a line. The pilot's `press` would wait for an idle machine."""
        await self.sees("Undo")
        played = len(self.room.board.line)
        for count, move in enumerate(line[played:], played + 1):
            if self.room.board.view.finishing_moves():
                break
            card, to = move.lower().split(">")
            for key in (*card, "enter" if to == "f" else to):
                self.app.simulate_key(key)
            await self.has_played(*line[:count])
        await self.sees("Press f to finish")
        await self.press("f")
