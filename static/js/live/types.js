/**
 * Types for the server's frames, used only by JSDoc. A missing key means empty, false or none.
 * `docs/interfaces.md` lists the frames, and `games/views.py` defines a view.
 *
 * @typedef {{key: string, params?: Record<string, string | number>, seats?: number[]}} Message
 * @typedef {{id: number, value: number, oy?: boolean, wild?: boolean, letter?: string}} Card
 * @typedef {[column: number, depth: number]} Desk
 * @typedef {{value: number, cards: Card[], operator?: string}} Target
 * @typedef {{name: string, cue?: number, round?: number, does?: string}} Offer
 * @typedef {{caption: Message, drawing: string}} Picture
 *
 * @typedef {object} Zone
 * @property {string} name
 * @property {(Card | null)[]} [cards] Null is an emptied place.
 * @property {number} [face_down]
 * @property {number} [seat]
 * @property {string} [caption]
 * @property {string} [off_by]
 * @property {number[]} [marked]
 *
 * @typedef {{id: number, row: number, column: number, cost?: number}} Square
 * @typedef {{rings: number[], rows: string[], open?: Square[], newest?: Square}} Grid
 * @typedef {{skill: string, letters?: string[], example?: string}} Pattern
 * @typedef {{word: string, seat: number, invented?: boolean, late?: boolean}} Query
 *
 * @typedef {object} BuildSum
 * @property {"sum"} kind
 * @property {string} operations
 * @property {number} fewest
 * @property {number} [most]
 * @property {string[]} [zones]
 * @property {"card" | "total"} [equals]
 * @property {"any"} [wild]
 * @property {string} [skills]
 * @property {number} [locked_until]
 *
 * @typedef {{kind: "pick", count: number, locked_until?: number}} PickCards
 * @typedef {{kind: "lay", locked_until?: number}} LayCard
 * @typedef {{kind: "call", locked_until?: number}} Call
 * @typedef {{kind: "press", name: string, card?: number}} Button
 * @typedef {{kind: "word", fewest: number, zones?: string[]}} BuildWord
 * @typedef {{kind: "letter", direction: number}} LayLetter
 * @typedef {{kind: "add", most: number, marks?: string}} AddLetter
 * @typedef {{kind: "place"}} PlaceTile
 * @typedef {{kind: "name", line: string, start: number, end: number, down?: boolean, earlier?: string[]}} NameWord
 * @typedef {(BuildWord | LayLetter | AddLetter | PlaceTile | NameWord) & {locked_until?: number}} Spelling
 * @typedef {{kind: "answer", question: string, spoken?: boolean, written?: string, sentence?: string, gapped?: string, within?: number, locked_until?: number}} Answer
 * @typedef {BuildSum | PickCards | LayCard | Call | Spelling} Asking
 *
 * @typedef {object} Move
 * @property {"sum" | "pick" | "lay" | "word" | "name" | "place" | "press"} kind
 * @property {(number | string)[]} [tokens]
 * @property {number} [equals]
 * @property {string} [total]
 * @property {number[]} [named]
 * @property {number[]} [cover]
 * @property {number[]} [cards]
 * @property {number} [card]
 * @property {number} [on]
 * @property {number[]} [tops]
 * @property {boolean} [reverse]
 * @property {string} [letters]
 * @property {string} [word]
 * @property {number} [square]
 * @property {string} [button]
 *
 * @typedef {object} SeatView
 * @property {number} seat
 * @property {number} [score]
 * @property {number} [place]
 * @property {boolean} [done]
 * @property {boolean} [won]
 * @property {boolean} [active]
 * @property {boolean} [deals]
 * @property {boolean} [out]
 * @property {Desk} [desk]
 * @property {boolean} [champions_row]
 * @property {boolean} [at_back]
 * @property {Desk} [sits_at] Where its children really are, if that is not `desk`.
 * @property {Desk} [came_from] Between rounds, the desk that it has just left.
 * @property {boolean} [walks] The children really walk to the new desk.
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
 * @property {(Asking | Answer | Button)[]} [actions]
 * @property {Offer[]} [offers]
 * @property {SeatView[]} [seats]
 * @property {{desks: Desk[], to: Desk, origin?: Desk, champions?: Desk[]}} [route]
 * @property {string[]} [answers]
 * @property {string[]} [coming]
 * @property {boolean} [dots]
 * @property {Message} [news]
 * @property {boolean} [lowest_wins]
 * @property {number} [turn]
 * @property {number[]} [hint]
 * @property {{by: number, move: Move}[]} [proposals]
 * @property {Picture[]} [how]
 * @property {boolean} [penalties]
 * @property {string} [alphabet]
 * @property {boolean} [strip]
 * @property {boolean} [capitals]
 * @property {string[]} [listed]
 * @property {Grid} [grid]
 * @property {Query[]} [queries]
 * @property {Pattern[]} [patterns]
 * @property {string} [picture] The emoji on a check's start screen.
 * @property {Dictated} [dictated]
 *
 * @typedef {object} Dictated Where a child has got to in a list of words.
 * @property {number} count
 * @property {number} [number]
 * @property {boolean} [silent]
 * @property {string} [shown]
 * @property {string} [sentence]
 * @property {[string, string][]} [compared] Each letter as it was typed, and as it should be.
 * @property {{written: string, typed: string, right: boolean}[]} [marks]
 *
 * @typedef {object} Solution An answer that was in the hand, after a miss.
 * @property {(Card | string)[]} [parts]
 * @property {string} [text]
 * @property {boolean} [impossible]
 * @property {number} [at]
 *
 * @typedef {object} Stuck
 * @property {number} match
 * @property {number} seat
 * @property {string} name
 * @property {string} emoji
 * @property {string} alone_in The name of its practice game or check.
 * @property {number} table 0 when there is only one.
 * @property {number} misses 0 when it is giving no answers.
 * @property {string} about
 *
 * @typedef {object} ViewFrame
 * @property {"view"} type
 * @property {number} match
 * @property {number} now Match time when it was sent.
 * @property {string | null} hold Why the match's clock is stopped.
 * @property {number} countdown
 * @property {View} view
 * @property {Solution} [solution]
 * @property {string[]} [acks] The keys of the requests that it answers.
 * @property {number | null} lead The seat's captain or relay player. Null if anyone may play.
 * @property {number} [stars] What this tablet has earned in the match.
 * @property {boolean} [guessing] Its answers look like guesses, which earn none.
 *
 * @typedef {{name: string, emoji: string, colour?: string, pupils?: number[], player?: number, looks?: string[]}} Side
 * @typedef {{slug: string, name: string, picture: string, family: string, alone: boolean}} PracticeGame
 *
 * @typedef {object} Match
 * @property {number} id
 * @property {string} game
 * @property {string} name
 * @property {string} family
 * @property {number} table
 * @property {string} status
 * @property {"anyone" | "captain" | "relay" | "showcase"} format
 * @property {boolean} solo
 * @property {Side[]} sides
 *
 * @typedef {object} Pupil
 * @property {number} id
 * @property {string} name
 * @property {string} emoji
 * @property {string} [look] Their character, on a projector.
 * @property {number[]} [partners]
 * @property {boolean} [absent]
 * @property {boolean} [taken]
 * @property {boolean} [password] Whether this tablet must ask for their picture password.
 * @property {string} [status]
 * @property {number} [group] Their class.
 * @property {Side} [house] Their house, in a house tournament.
 *
 * @typedef {Side & {here: number, all: number}} HouseCount
 *
 * @typedef {{id: number, name: string}} Group A class that a tablet can pick names from.
 * @typedef {Group & {pupils: number[]}} SchoolClass
 *
 * @typedef {object} Hall What a projector gets in place of a large lobby's names and tables.
 * @property {{name: string, here: number, all: number}[]} classes
 * @property {HouseCount[]} houses
 * @property {string} game
 * @property {number} tables
 * @property {number} playing
 *
 * @typedef {Side & {at: number, scored: boolean}} Runner A balloon. `at` is its height in steps.
 * @typedef {{match: number, seat: number, place: number | null, right: number}} Honoured
 *
 * @typedef {object} Show The balloon race and podium of the latest game.
 * @property {number} game
 * @property {number} right All the children's right answers.
 * @property {number} together The whole class's height in the race, in steps.
 * @property {Runner[]} runners Empty when the class shares one balloon.
 * @property {Honoured[]} podium
 *
 * @typedef {{emoji: string, name: string}} Key One of the pictures that passwords are made of.
 *
 * @typedef {object} Practice A child's own practice, outside any lesson.
 * @property {string} do The `?do=` value that resumes this session.
 * @property {number} session
 * @property {boolean} at_home
 * @property {number} stars Earned in its earlier steps.
 * @property {number} step From 0.
 * @property {number} steps
 * @property {boolean} set It is a check that the teacher set.
 * @property {boolean} patient The child is given longer to think.
 * @property {{right: number, items: string[], enough: boolean} | null} end
 *
 * @typedef {{minutes: number, lesson_left: number, step_left: number, later: number}} PlanClock
 * @typedef {{now: string, next: string, practising: boolean, turn?: string, clock?: PlanClock | null}} Plan
 *
 * @typedef {object} Lesson
 * @property {"lesson"} type
 * @property {boolean} paused
 * @property {boolean} [muted]
 * @property {boolean} [music] On the projector.
 * @property {boolean} [tablet_sound]
 * @property {boolean} playing
 * @property {Match[]} matches
 * @property {Pupil[]} pupils
 * @property {number | null} [seat]
 * @property {number[]} [ours]
 * @property {Record<number, string>} [looks] Their characters, by pupil.
 * @property {string | null} round In a tournament, which one it is.
 * @property {Side[]} [champions]
 * @property {(Side & {place: number})[]} [runners_up]
 * @property {Show | null} [show]
 * @property {Side[]} [runs_for] The balloons that this tablet's right answers lift.
 * @property {string[]} [notes] In a tournament, what comes next.
 * @property {boolean} [removed]
 * @property {boolean} [rewards] Whether this tablet shows stars.
 * @property {{name: string, stars: number, target: number, reached: boolean} | null} [goal] The class’s.
 * @property {boolean} [locked]
 * @property {boolean} [standings]
 * @property {string[]} [bots]
 * @property {Stuck[]} [stuck]
 * @property {boolean} [practice_open]
 * @property {boolean} [practise_now] Practice is what this tablet is meant to be doing.
 * @property {Plan | null} [plan]
 * @property {string} [check] The solo check that is open.
 * @property {string[]} [checks]
 * @property {Record<string, {name: string, picture: string}>} [check_labels] By slug.
 * @property {number[]} [checked]
 * @property {number[]} [played] The names that this tablet has played under.
 * @property {string} [voice]
 * @property {string} [spell_in]
 * @property {boolean} [visitors] Another school may be in the lobby.
 * @property {string[]} [supports]
 * @property {boolean} [speech] The whole class's screens are read aloud.
 * @property {Record<number, string>} [met] By pupil, the inputs that they have used.
 * @property {Key[]} [keys]
 * @property {boolean} [has_passwords]
 * @property {boolean} [asks_passwords]
 * @property {PracticeGame[]} [practice_games]
 * @property {Group[]} [groups]
 * @property {number | null} [group] The class whose every name is in a tablet's `pupils`.
 * @property {Hall | null} [hall]
 * @property {Practice} [practice]
 * @property {SchoolClass[] | null} [classes] On a teacher's page, and only in a hall.
 * @property {number[]} [watching] In a hall, the matches whose views the teacher is sent.
 *
 * @typedef {{type: "ack", key: string}} Ack
 * @typedef {{type: "refused", key: string | null, message: Message, retry: boolean}} Refusal
 * @typedef {{type: "ping", id: number}} Ping
 * @typedef {{type: "bye", reason: string}} Bye
 * @typedef {{type: "meant", match: number, seq: number, spelled: string, words: string[]}} Meant
 * @typedef {{type: "example", match: number, move: Move & {cue: number}}} Example
 * @typedef {{type: "views", views: ViewFrame[]}} Views
 * @typedef {{type: "part", text: string, last: boolean}} Part
 * @typedef {{type: "changes", set: Partial<Lesson>, rows: {pupils?: Pupil[], matches?: Match[]}}} Changes
 * @typedef {Lesson | ViewFrame | Views | Meant | Example | Ack | Refusal | Ping | Bye} Frame
 */

export {};
