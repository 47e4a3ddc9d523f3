"""Everything that touches Redis."""

from yukon_server.store.activity import Activity
from yukon_server.store.boards import Boards
from yukon_server.store.database import Database
from yukon_server.store.deals import Deals
from yukon_server.store.ledger import Ledger
from yukon_server.store.notices import Notices
from yukon_server.store.players import Players
from yukon_server.store.races import Races
from yukon_server.store.rooms import Rooms
from yukon_server.store.schedule import Schedule


class Store:
    def __init__(self, database: Database) -> None:
        self.keys = database.keys
        self.now = database.now
        self.activity = Activity(database)
        self.boards = Boards(database)
        self.deals = Deals(database)
        self.notices = Notices(database)
        self.ledger = Ledger(database, self.notices)
        self.players = Players(database)
        self.races = Races(database)
        self.rooms = Rooms(database)
        self.schedule = Schedule(database)
