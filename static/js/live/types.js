/**
 * The server's frames. A missing key is a default: empty, false or none.
 *
 * @typedef {{key: string, params?: Record<string, string | number>, seats?: number[]}} Message
 * @typedef {{id: number, value: number, oy?: boolean}} Card
 * @typedef {[column: number, depth: number]} Desk
 * @typedef {{name: string, cards?: Card[], face_down?: number}} Zone
 * @typedef {{value: number, cards: Card[], operator?: string}} Target
 * @typedef {{kind: "sum", operations: string, fewest: number, locked_until?: number}} BuildSum
 * @typedef {{kind: "press", name: string}} Button
 * @typedef {{name: string, cue?: number, round?: number}} Offer
 *
 * @typedef {object} SeatView
 * @property {number} seat
 * @property {number} [score]
 * @property {number} [place]
 * @property {boolean} [done]
 * @property {boolean} [won]
 * @property {Desk} [desk]
 * @property {boolean} [champions_row]
 *
 * @typedef {object} View
 * @property {"ready" | "play" | "result" | "over"} phase
 * @property {number} cue
 * @property {number} round
 * @property {number} [rounds]
 * @property {Message} status
 * @property {Message} [note]
 * @property {{starts: number, ends: number}} [timer]
 * @property {number} [limit]
 * @property {Target} [target]
 * @property {Zone[]} [zones]
 * @property {(BuildSum | Button)[]} [actions]
 * @property {Offer[]} [offers]
 * @property {SeatView[]} [seats]
 * @property {{desks: Desk[], to: Desk, origin?: Desk}} [route]
 * @property {string[]} [answers]
 * @property {boolean} [dots]
 *
 * @typedef {object} ViewFrame
 * @property {"view"} type
 * @property {number} match
 * @property {number} now Match time when it was sent.
 * @property {string | null} hold Why the match's clock is stopped.
 * @property {number} countdown
 * @property {View} view
 *
 * @typedef {{name: string, emoji: string, colour?: string, pupils?: number[]}} Side
 * @typedef {{id: number, name: string, table: number, status: string, sides: Side[]}} Match
 *
 * @typedef {object} Pupil
 * @property {number} id
 * @property {string} name
 * @property {string} emoji
 * @property {number[]} [partners]
 * @property {boolean} [absent]
 * @property {boolean} [taken]
 * @property {string} [status]
 *
 * @typedef {object} Lesson
 * @property {"lesson"} type
 * @property {boolean} paused
 * @property {boolean} playing
 * @property {Match[]} matches
 * @property {Pupil[]} pupils
 * @property {number | null} [seat]
 * @property {number[]} [ours]
 * @property {boolean} [removed]
 * @property {boolean} [locked]
 * @property {boolean} [standings]
 * @property {string[]} [bots]
 *
 * @typedef {{type: "ack", key: string}} Ack
 * @typedef {{type: "refused", key: string | null, message: Message, retry: boolean}} Refusal
 * @typedef {{type: "ping", id: number}} Ping
 * @typedef {{type: "bye", reason: string}} Bye
 * @typedef {Lesson | ViewFrame | Ack | Refusal | Ping | Bye} Frame
 */

export {};
