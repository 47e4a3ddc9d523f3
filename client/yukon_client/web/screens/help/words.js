// What the help says.

/** @typedef {[term: string, text: string][]} Entries */

/** @type {Record<import("../../protocol.js").Variant, { character: string, advice: string[] }>} */
export const GUIDES = {
  yukon: {
    character: "The original, and the one to begin with. Each card has two places to land.",
    advice: [
      "Don't hurry middle and high cards home. A 9 on its foundation can no longer take an 8.",
      "Forget two habits from Klondike: no stock will bring new cards, and you need not tidy a group before you move it.",
    ],
  },
  russian: {
    character: "By far the hardest. Each card has one place to land, so moves are few.",
    advice: [
      "Before you cover an exposed card, see where the one card that needs it lies.",
      "Most shuffles cannot be won. Choose a winnable deal, and undo freely.",
    ],
  },
  alaska: {
    character: "Russian in both directions, which gives most cards a second place to land.",
    advice: [
      "Building upward parks a card so that you can reach a hidden one. First work out how the lower card will get free again, most of all if it is an Ace.",
      "Use the second landing place when it opens a new move, not just because it is there.",
    ],
  },
};

export const ADVICE = [
  "Go after the face-down cards. A move that turns one up is nearly always the one to look at first.",
  "Empty columns are rare. Give one to the King that uncovers something by leaving.",
];

/** @type {Entries} */
export const RULES = [
  [
    "The aim",
    "Bring all 52 cards home to the four foundations, each suit from Ace to King, one exposed card at a time.",
  ],
  [
    "The deal",
    "Seven columns hold the whole deck: 31 cards show and 21 lie face down. A face-down card turns up when nothing covers it.",
  ],
  [
    "A move",
    "Lift any face-up card, however deep it lies, and all that covers it comes too. Only the lifted card has to fit the last card of the column that it goes to.",
  ],
  ["An empty column", "It takes a King, with whatever lies on that King."],
];

/** @type {Entries} */
export const CONTROLS = [
  [
    "Tap or click",
    "Sends a card home if it can go, or else to the leftmost column that takes it. If nothing does, it shakes.",
  ],
  ["Drag", "Lets you choose the column, or keep a card in play that could go home."],
  ["Double-click", "Sends an exposed card home, as one move. No card goes home unasked."],
  [
    "Undo, redo, restart",
    "As often as you like, in races too. Hold Undo to keep going back. The clock runs on.",
  ],
  ["Auto-finish", "Appears when every card is face up and only moves home are left."],
];

/** @type {Entries} */
export const RACES = [
  [
    "One deal, one clock",
    "Everyone gets the same cards at the same moment. Rivals and spectators see your progress, and see your cards only in the replay.",
  ],
  [
    "Places",
    "Those who finish rank by time. The others follow by their best score, which is cards home plus cards turned up, out of 73, and then by who got there first. Undoing never lowers it.",
  ],
  [
    "The end",
    "A race is over when everyone has finished or resigned, or time is up. A person's win leaves the rest a grace period.",
  ],
  ["An evening's totals", "A point for each racer you beat, and one more for finishing."],
  [
    "Leaderboards",
    "Fastest times and ratings come from ranked races: those on a secret deal that is neither an easy one nor the daily one. Bots, recordings and wins at an inhuman pace never count.",
  ],
];

/** @type {Entries} */
export const QUESTIONS = [
  ["How do I win?", "Fill all four foundations, from Ace to King. In a race, do it first."],
  [
    "Must a group be in order before I move it?",
    "No. The card that you lift has to fit, and the cards on it can be anything.",
  ],
  [
    "Where is the stock?",
    "There is none, and no waste pile. Every card is on the table from the start.",
  ],
  ["What can go in an empty column?", "Only a King, alone or with the cards that cover it."],
  ["Do Ace and King wrap around?", "No. Neither ever fits on the other, not even in Alaska."],
  [
    "How do Alaska and Russian differ?",
    "Both build in suit. Russian builds only downward, and Alaska upward as well.",
  ],
  [
    "Which should I learn first?",
    "Yukon, from which the other two come. After it either will do, though Alaska forgives more.",
  ],
  ["Can a card come back from its foundation?", "Only by undo."],
  [
    "Can every deal be won?",
    "No, but races use deals that a solver has won, unless the host chooses otherwise.",
  ],
  [
    "Do I need an account to keep a record?",
    "No. There are no accounts, and your record stays in this browser.",
  ],
];

/** @type {Entries} */
export const STORAGE = [
  [
    "In this browser",
    "Your record of games, streaks and best times, your solo games in progress, your preferences, your name, and the random key by which this server knows you. The record is never uploaded.",
  ],
  [
    "On the server",
    "The name, moves and result of each race that you enter. Others can see them in replays, on leaderboards and on your player page.",
  ],
  [
    "Solo games",
    "Their moves stay in this browser, unless you ask for a hint, which sends them to the server's solver.",
  ],
];
