// Written by scripts/export_web.py from the Python models. Do not edit.

/** The action is stored. */
export interface Ack {
  type: "ack";
  race: string;
  seq: number;
  revealed: Card | null;
}

/** The listed rooms that have someone in them, and the latest wins in ranked races. */
export interface Activity {
  type: "activity";
  rooms: Array<ListedRoom>;
  wins: Array<Win>;
}

/** Host only, between races. */
export interface AddBot {
  type: "add_bot";
  strength: Strength;
}

/** What the solver makes of a line of moves: a hint, or a racer's review. The answer to POST /api/hints, GET /api/races/RACE/review/PLAYER, and, for the line of no moves, GET /api/races/RACE/review. */
export interface Advice {
  /** `winnable`: the line has won or still can. `turned`: `losing_move` lost a deal that could be won. `unwinnable`: the deal was lost from the start. `undecided`: the budget ran out. */
  outcome: "winnable" | "turned" | "unwinnable" | "undecided";
  /** How many moves lead to the last position that is proven winnable, if any is. */
  kept: number | null;
  /** How many undos lead back to that position. */
  undos: number | null;
  losing_move: Move | null;
  /** Wins from that position. */
  line: Array<Move>;
}

/** A racer's own game, when the countdown ends and on each rejoin. */
export interface BoardState {
  type: "board";
  race: string;
  variant: Variant;
  /** The last accepted action. */
  seq: number;
  columns: Array<Array<string>>;
  foundations: Record<string, number>;
  /** The moves that undo would take back. */
  line: Array<LineStep>;
}

export type Card = string;

/** Host only, between races: replace all the settings. */
export interface Configure {
  type: "configure";
  settings: RoomSettings;
}

export type DealKind = "winnable" | "easy" | "random";

/** A latecomer enters the running race, on its clock. */
export interface Enter {
  type: "enter";
}

/** Host only: make another person the host. */
export interface HandOver {
  type: "hand_over";
  player: string;
}

/** POST /api/hints */
export interface HintRequest {
  variant: Variant;
  deal: string;
  /** The line so far, without undone moves. */
  moves: Array<string>;
}

/** The first message of a player. The same key gets its seat back. */
export interface Join {
  type: "join";
  protocol: number;
  key: string;
  name: string;
  /** A program says so: it is labelled, and stays off the leaderboards. */
  bot: boolean;
  /** Random, and the same in each rejoin: a client's own late join is then no takeover. */
  tab: string | null;
}

/** The answer to POST /api/deals and to GET /api/deals/DEAL. */
export interface Layout {
  deal: string;
  /** A face-down card is written `<JD>`. */
  columns: Array<Array<string>>;
}

export interface Leaderboard {
  type: "leaderboard";
  variant: Variant;
  /** The lasting name: `today` answers as `day-2026-12-25`. */
  board: string;
  /** A deal's own board, which anyone may have prepared for. */
  practice: boolean;
  total: number;
  rows: Array<LeaderboardRow>;
}

export interface LeaderboardRow {
  rank: number;
  player: string;
  name: string;
  /** Null on the rating board, as are `race` and `at`. */
  time_ms: number | null;
  race: string | null;
  at: number | null;
  /** Null but on the rating board, as is `races`. */
  rating: number | null;
  races: number | null;
  provisional: boolean;
}

export interface LineStep {
  move: Move;
  revealed: Card | null;
  /** The column, from 1, that the card left. */
  origin: number;
}

export interface ListedRoom {
  code: string;
  variant: Variant;
  phase: "lobby" | "dealing" | "countdown" | "racing" | "finished" | string;
  /** The host's name. */
  host: string;
  players: number;
  locked: boolean;
}

/** Host only. A locked room gives out no new seat. */
export interface Lock {
  type: "lock";
  locked: boolean;
}

export type Move = string;

/** POST /api/deals: a numbered deal for solo play. */
export interface NewDeal {
  variant: Variant;
  kind: "winnable" | "random";
}

/** POST /api/rooms */
export interface NewRoom {
  variant: Variant;
  /** A chosen deal. Without one, each race gets a secret deal of `deal_kind`. */
  deal: string | null;
  deal_kind: DealKind;
  /** Seconds before the cards show. */
  countdown: number;
  /** Seconds from the countdown's end. */
  time_limit: number;
  /** Seconds that the others have left after a person wins. */
  grace: number;
  /** Race wins that make a champion, after which the totals start again. */
  first_to: number | null;
  /** Shown on the home page, for anyone to join or watch. */
  listed: boolean;
  bots: Array<Strength>;
  /** A run to race against. Its race decides the variant and the deal. */
  recording: Recording | null;
}

/** POST /api/password */
export interface Password {
  password: string;
}

/** Answered by `pong`. A browser has no other way to notice a dead connection. */
export interface Ping {
  type: "ping";
}

export interface Play {
  type: "play";
  race: string;
  /** Counts a racer's accepted actions from 1. */
  seq: number;
  /** A move, `undo`, `restart`, `finish` or `resign`. */
  action: string;
}

export interface Player {
  player: string;
  name: string;
  ready: boolean;
  kind: "person" | "bot" | "recording" | string;
  present: boolean;
  /** Has lost their seat, and is listed only until the running race ends. */
  removed: boolean;
  sitting_out: boolean;
  /** Takes part, or took part, in the room's `race`. */
  in_race: boolean;
  /** Over the evening: one for each racer beaten, one more for each finish. */
  points: number;
  wins: number;
}

/** GET /api/players/PLAYER */
export interface PlayerPage {
  player: string;
  name: string;
  standings: Array<PlayerStanding>;
  /** The most recent, newest first. */
  races: Array<PlayerRace>;
}

export interface PlayerRace {
  race: string;
  variant: Variant;
  ranked: boolean;
  daily: string | null;
  ends_at: number;
  racers: number;
  row: ResultRow;
}

export interface PlayerStanding {
  variant: Variant;
  fastest: LeaderboardRow | null;
  rating: LeaderboardRow | null;
}

export interface Pong {
  type: "pong";
  now: number;
}

/** The body of every 4xx and 5xx. */
export interface Problem {
  code: string;
  message: string;
}

/** Every row on arrival and when a race begins, then those that changed. */
export interface Progress {
  type: "progress";
  race: string;
  rows: Array<ProgressRow>;
}

export interface ProgressRow {
  player: string;
  home: number;
  hidden: number;
  /** The score that ranks: the most cards home plus cards turned up so far, 0 to 73. */
  best: number;
  /** When `best` was first reached, on the race's clock. For a winner it is the time. */
  best_ms: number;
  moves: number;
  status: "racing" | "won" | "resigned" | "timed_out" | string;
}

/** In a finished room this asks for a rematch. */
export interface Ready {
  type: "ready";
  ready: boolean;
}

/** One racer's run in a finished race. */
export interface Recording {
  race: string;
  player: string;
}

/** Nothing changed, and `seq` is not used up. */
export interface Refused {
  type: "refused";
  code: string;
  message: string;
  race: string | null;
  seq: number | null;
}

/** Host only: remove a bot, or a player, whose key cannot join again. */
export interface Remove {
  type: "remove";
  player: string;
}

export interface Rename {
  type: "rename";
  name: string;
}

export interface Result {
  type: "result";
  race: string;
  variant: Variant;
  ranked: boolean;
  /** Null while others may still race it unseen. Until then there is no run or review either. */
  deal: string | null;
  rows: Array<ResultRow>;
  starts_at: number;
  ends_at: number;
  /** As the room showed it before the race, where the deal was secret. */
  commitment: string | null;
  daily: string | null;
  secret_until: number | null;
}

export interface ResultRow {
  player: string;
  name: string;
  /** Shared by racers with the same score at the same time. */
  place: number;
  status: "racing" | "won" | "resigned" | "timed_out" | string;
  time_ms: number | null;
  kind: "person" | "bot" | "recording" | string;
  best: number;
  moves: number;
  points: number;
  /** Why this win is kept off every leaderboard, for its player to read. */
  unranked: string | null;
  /** The player has erased their name and moves. `player` is then a stand-in. */
  erased: boolean;
}

/** The answer to POST /api/rooms and to POST /api/daily/VARIANT. */
export interface RoomCreated {
  code: string;
}

/** GET /api/rooms/CODE/results, oldest first. */
export interface RoomResults {
  races: Array<Result>;
}

export interface RoomSettings {
  variant: Variant;
  /** A chosen deal. Without one, each race gets a secret deal of `deal_kind`. */
  deal: string | null;
  deal_kind: DealKind;
  /** Seconds before the cards show. */
  countdown: number;
  /** Seconds from the countdown's end. */
  time_limit: number;
  /** Seconds that the others have left after a person wins. */
  grace: number;
  /** Race wins that make a champion, after which the totals start again. */
  first_to: number | null;
  /** Shown on the home page, for anyone to join or watch. */
  listed: boolean;
}

export interface RoomState {
  type: "room";
  phase: "lobby" | "dealing" | "countdown" | "racing" | "finished" | string;
  /** That of the race while one runs, else that of the next. */
  variant: Variant;
  host: string;
  players: Array<Player>;
  now: number;
  race: string | null;
  ranked: boolean | null;
  commitment: string | null;
  starts_at: number | null;
  ends_at: number | null;
  settings: RoomSettings;
  /** What the solver says of the chosen deal, once it has looked. */
  verdict: "won" | "lost" | "unknown" | string | null;
  locked: boolean;
  /** How many races the totals cover. */
  races: number;
  /** Who has reached `settings.first_to` wins. */
  champion: string | null;
  /** The day, where the room is one player's single attempt at the daily deal. */
  daily: string | null;
}

/** GET /api/races/RACE/runs/PLAYER: every accepted action, undos too. */
export interface Run {
  actions: Array<TimedAction>;
}

/** GET /api/server */
export interface ServerInfo {
  version: string;
  /** Changes with the browser client's files. An open page that sees a new one reloads. */
  build: string;
  /** The server has a password, and this request did not carry it. */
  password_needed: boolean;
  /** Where friends reach this server, ending in a slash, when the server knows. */
  invite_url: string | null;
  time_zone: string;
  today: string;
}

/** Keep the seat, and the host's role, but take no part in the next races. */
export interface SitOut {
  type: "sit_out";
  out: boolean;
}

/** Host only, between races: start with everyone present, ready or not. */
export interface Start {
  type: "start";
}

/** How well a bot plays. */
export type Strength = "casual" | "skilled" | "expert";

export interface TimedAction {
  /** Milliseconds on the race's clock. */
  at: number;
  action: string;
}

export type Variant = "yukon" | "russian" | "alaska";

/** The first message of a spectator. */
export interface Watch {
  type: "watch";
  protocol: number;
}

export interface Welcome {
  type: "welcome";
  /** Null for a spectator. */
  player: string | null;
  /** The room's code in its one spelling. Null for someone who came by the watch-only link. */
  code: string | null;
  /** The token of the room's watch-only link. */
  watch: string | null;
}

export interface Win {
  race: string;
  variant: Variant;
  player: string;
  name: string;
  time_ms: number;
  at: number;
}

export type Message = Welcome | Pong | RoomState | BoardState | Ack | Refused | Progress | Result | Leaderboard | Activity;

export type Request = Join | Watch | Ping | Play | Ready | SitOut | Enter | Rename | Start | Configure | AddBot | Lock | Remove | HandOver;
