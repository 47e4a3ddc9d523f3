import gc
import weakref

from yukon_server.service.garbage import LEAST_OBJECTS, Collector


class Cycle:
    def __init__(self):
        self.me = self


async def test_cycles_are_left_alone_until_there_are_many():
    try:
        collector = Collector()
        first = weakref.ref(Cycle())
        for count, survives in [(LEAST_OBJECTS // 10, True), (LEAST_OBJECTS, False)]:
            for _ in range(count):
                Cycle()
            await collector.check()
            assert (first() is not None) == survives
    finally:
        gc.unfreeze()
        gc.enable()
