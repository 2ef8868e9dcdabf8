/** The words for each of the games' message keys. */

/** @type {Record<string, (count: number) => string>} */
export const WORDS = {
  "check.fact-check": () => gettext("Two minutes of number facts, on your own"),
  "check.word-check": () => gettext("Two minutes of spelling, on your own"),
  "check.short-fact-check": () => gettext("A few number facts, on your own"),
  "check.short-word-check": () => gettext("A few words to spell, on your own"),
  "check.tables-check": () => gettext("Times tables: six seconds each. First, three to try."),
  "check.warm-up": () => gettext("One to try"),
  "check.tables-now": () => gettext("Now the real 25. Ready?"),
  "check.of": () => gettext("%(number)s of %(count)s"),
  "check.learn-words": () => gettext("Look, say, cover, write, check"),
  "check.learned": () => gettext("Well done! You have been through your words."),
  "check.spelling-test": () => gettext("Spelling test. Listen, then spell each word."),
  "check.test-again": () => gettext("Let’s finish your spelling test"),
  "check.test-kept": () => gettext("Your answers are saved. You can finish later."),
  "check.marked": () => gettext("You got %(right)s out of %(count)s!"),
  "check.tried": () => gettext("Well done for trying!"),
  "check.over": () => gettext("You got %(right)s right!"),
  "status.start": () => gettext("Get ready!"),
  "status.void": () => gettext("Let’s play that round again."),
  "status.find-desk": () => gettext("Find your desk"),
  "status.find-table": () => gettext("Find your table"),
  "status.regroup": (count) =>
    count
      ? gettext("The best %(count)s so far go to the gold desks!")
      : gettext("Row winners go to the gold desks!"),
  "status.times-count": () => gettext("Keep going! Every round still counts."),
  "status.fresh-start": () => gettext("A fresh start! Your row has a new race."),
  "status.through": () => gettext("You’re in the champions’ row!"),
  "status.make": (count) =>
    count > 2 ? gettext("Make this with %(count)s cards or more") : gettext("Make this number"),
  "status.make-longest": (count) =>
    count > 2
      ? gettext("Use %(count)s cards or more. Most cards wins!")
      : gettext("Make this. Most cards wins!"),
  "status.level": () => gettext("Beat your own usual time by the most to win!"),
  "status.level-sum": (count) =>
    count > 2
      ? gettext("Use %(count)s cards or more. Beat your usual time!")
      : gettext("Make this. Beat your usual time!"),
  "status.level-word": () =>
    gettext("Use the target, and %(count)s letters or more. Beat your usual time!"),
  "status.another-way": (count) =>
    count > 1
      ? gettext("%(count)s ways! Can you find another?")
      : gettext("Right! Find another way, with more cards?"),
  "status.another-word": (count) =>
    count > 1
      ? gettext("%(count)s words! Can you find another?")
      : gettext("Right! Can you find another word?"),
  "status.beat-usual": () => gettext("You beat your usual time!"),
  "status.try-longer": () => gettext("%(count)s cards! Can you use more?"),
  "status.waiting": () => gettext("Your answer is in"),
  "status.passed": () => gettext("You passed. You can still try!"),
  "status.next-round": () => gettext("You join in the next round"),
  "status.next-game": () => gettext("You join the next game."),
  "status.you-won": () => gettext("You won the round!"),
  "status.round-won": () => gettext("This round goes to %(who)s"),
  "status.target-stays": () => gettext("No winner. The next one takes this card too!"),
  "status.practice-over": () => gettext("That was practice. Now it counts!"),
  "status.round-over": () => gettext("Round over"),
  "status.lap-over": () => gettext("Everyone has had a turn"),
  "status.winners-move": () => gettext("Winners go to the back!"),
  "status.nobody": () => gettext("A tricky one! Everyone stays."),
  "status.call-higher": (count) =>
    count > 1 ? gettext("%(count)s or more higher? Call OY!") : gettext("Higher? Call OY!"),
  "status.call-lower": (count) =>
    count > 1 ? gettext("%(count)s or more lower? Call OY!") : gettext("Lower? Call OY!"),
  "status.call-apart": (count) =>
    count > 1 ? gettext("%(count)s or more apart? Call OY!") : gettext("Different? Call OY!"),
  "status.call-sum": () => gettext("Can the first two make the last? %(signs)s"),
  "status.call-fact": (count) =>
    count > 3
      ? gettext("See a fact of %(count)s cards or more? Call OY!")
      : gettext("See a fact? Call OY!"),
  "status.last-chance": () => gettext("No cards left! Win this pile to play on"),
  "status.out": () => gettext("You’re out this time. Watch the finish!"),
  "status.playing": () => gettext("Eyes on your cards!"),
  "status.their-turn": () => gettext("%(who)s to play"),
  "status.line": (count) =>
    count > 3
      ? gettext("Your turn! Make a fact of %(count)s cards or more")
      : gettext("Your turn! Make a fact"),
  "status.line-adjacent": (count) =>
    count > 3
      ? gettext("Make a fact of %(count)s or more, side by side")
      : gettext("Your turn! Make a fact, side by side"),
  "status.set": () => gettext("Your turn! Make this with %(count)s to %(most)s cards"),
  "status.set-exactly": () => gettext("Your turn! Make this with %(count)s cards"),
  "status.quad": (count) =>
    count > 2
      ? gettext("Your turn! Make this with %(count)s cards or more")
      : gettext("Your turn! Make this. Use lots of cards!"),
  "status.get-close": () => gettext("Use all your cards. Get close to this!"),
  "status.beat-the-dealer": () => gettext("Who can get closer than the dealer?"),
  "status.dealers-turn": () => gettext("The dealer plays last"),
  "status.you-deal": () => gettext("You’re the dealer. You go last."),
  "status.draw": () => gettext("It’s a draw"),
  "status.show-fact": (count) =>
    count > 3 ? gettext("Show a fact of %(count)s cards") : gettext("Show your fact!"),
  "status.showing": () => gettext("%(who)s called OY!"),
  "status.sitting-out": () => gettext("Sit this one out, then call again"),
  "status.lay": () => gettext("Lay a card that these make: %(signs)s"),
  "status.last-card": () => gettext("%(who)s has four left! Was that card right?"),
  "status.pick": () => gettext("Tap three cards that make a fact: %(signs)s"),
  "status.done-looking": () => gettext("Waiting for the others. You can still play!"),
  "status.no-facts": () => gettext("No facts are left!"),
  "status.champion": () => gettext("Well done, %(who)s!"),
  "status.over": () => gettext("Well played, everyone!"),
  "note.right": () => gettext("Yes! %(answer)s = %(value)s"),
  "note.wrong-total": () => gettext("Not yet: %(answer)s is %(value)s"),
  "note.divided-by-zero": () => gettext("Not yet: nothing can be shared into 0 groups"),
  "note.right-call": () => gettext("Yes! %(answer)s"),
  "note.wild": () => gettext("Yes! An OY! card"),
  "note.other-way": () => gettext("Not yet: %(answer)s"),
  "note.too-near": () => gettext("Not yet: %(answer)s, but too near"),
  "note.too-soon": () => gettext("Not yet: wait for another card"),
  "note.not-the-skill": () => gettext("Not yet. Look for cards like the picture."),
  "note.other-skill": () => gettext("Good try! This time, make it like the picture."),
  "note.no-match": () => gettext("Not yet: %(answer)s is %(value)s, not %(target)s"),
  "note.wrong-claim": () => gettext("Not yet: %(answer)s is not %(target)s"),
  "note.too-big": () => gettext("Not yet: that number is too big"),
  "note.not-exact": () => gettext("Not yet: that does not come out exactly"),
  "note.not-prime": () => gettext("Not yet: the OY! card must be a prime"),
  "note.not-shown": () => gettext("Out of time. Look first, then call!"),
  "note.fair-card": () => gettext("That card was right"),
  "note.hint": () => gettext("Try the glowing cards"),
  "note.hint-total": () => gettext("You can make %(value)s"),
  "note.no-hint": () => gettext("No answer found here"),
  "news.made": () => gettext("%(who)s made %(answer)s = %(value)s"),
  "news.found": (count) =>
    count
      ? ngettext("%(count)s right answer together", "%(count)s right answers together", count)
      : gettext("How many can we find together?"),
  "news.beat-usual": (count) =>
    ngettext(
      "%(count)s side beat its usual time!",
      "%(count)s sides beat their usual time!",
      count,
    ),
  "news.passed": () => gettext("%(who)s passed"),
  "news.missed": () => gettext("The last turn had one: %(answer)s = %(target)s"),
  "news.false-call": () => gettext("Too quick! %(count)s extra cards from %(who)s"),
  "news.penalty-card": (count) =>
    count
      ? gettext("An extra card from %(who)s, %(count)s to go")
      : gettext("The last extra card from %(who)s"),
  "news.laid": () => gettext("%(who)s laid %(value)s on %(below)s"),
  "news.tie": () => gettext("A tie! Play on."),
  "news.natural": () => gettext("Spot on with an OY! card: %(who)s deals next"),
  "news.expelled": () => gettext("%(below)s do not make %(value)s, so %(who)s is out"),
  "news.stalled": () => gettext("Stuck! Here are new cards."),
  "how.see-target": () => gettext("Look at the target"),
  "how.build": () => gettext("Make it with your cards"),
  "how.most-cards": () => gettext("Use as many as you can"),
  "how.call-first": () => gettext("Be first to tap OY!"),
  "how.own-target": () => gettext("Use your cards to make your number"),
  "how.beat-usual": () => gettext("Beat your own usual time by the most to win!"),
  "how.first-time": () => gettext("Think first! A wrong try puts you behind"),
  "how.move-back": () => gettext("Winners move to the back"),
  "how.best-times": () => gettext("Every round is timed. The quickest overall wins!"),
  "how.best-rounds": () => gettext("Every round counts. Most cards overall wins!"),
  "how.wait": () => gettext("If not, wait. Wrong calls cost cards"),
  "how.wild": () => gettext("An OY! card always counts"),
  "how.two-make-one": () => gettext("Two cards make the next? OY!"),
  "how.take-away": () => gettext("Taking away counts too"),
  "how.line-fact": () => gettext("Use your cards and the line’s"),
  "how.line-cover": () => gettext("Lay yours on the line"),
  "how.line-swap": () => gettext("Stuck? Swap a card"),
  "how.set-counts": () => gettext("The target counts up"),
  "how.empty-hand": () => gettext("No cards left? You win!"),
  "how.leftovers": () => gettext("The rest go to the next side"),
  "how.get-close": () => gettext("Get close with all your cards"),
  "how.hit": () => gettext("Take more if you need them"),
  "how.total": () => gettext("Tap =, then type your total"),
  "how.beat-the-dealer": () => gettext("Beat the dealer for a point"),
  "how.spot-fact": () => gettext("Look for a fact"),
  "how.show-fact": () => gettext("Tap out your fact"),
  "how.pick": () => gettext("Tap its three cards"),
  "how.most-facts": () => gettext("Most facts wins"),
  "how.tops-make": () => gettext("Find a card that the top ones make"),
  "how.lay": () => gettext("Tap it, then tap a pile"),
  "how.challenge": () => gettext("Catch a wrong card, and its side is out"),
  "how.four-left": () => gettext("Four cards left? You win!"),
  "refused.too-many-cards": () => gettext("Use %(count)s cards at most"),
  "refused.card-gone": () => gettext("That card has gone. Try others!"),
  "refused.hand-and-line": () => gettext("Use your own cards and the line’s"),
  "refused.side-by-side": () => gettext("The places must be side by side"),
  "refused.tops-changed": () => gettext("The top cards changed. Look again!"),
  "refused.not-your-turn": () => gettext("Wait for your turn"),
  "refused.not-a-sum": () => gettext("Finish your sum first"),
  "refused.use-skill": () => gettext("Good try! This time, make it like the picture."),
  "refused.too-few-cards": () => gettext("Use %(count)s cards or more"),
  "refused.locked-out": () => gettext("Take a moment to think"),
  "refused.answered": () => gettext("You have given that answer already"),
  "refused.too-late": () => gettext("Just too late. Here’s a new one!"),
  "refused.not-now": () => gettext("Wait for the next round"),
  "refused.over": () => gettext("This game is over"),
  "refused.paused": () => gettext("The game is paused"),
  "refused.moved-on": () => gettext("The game has already moved on."),
  "refused.table-full": () => gettext("This table is full"),
  "refused.not-your-seat": () => gettext("You are not in that game"),
  "refused.not-in-class": () => gettext("That name is not in this class"),
  "refused.too-many-names": () => gettext("A tablet holds %(count)s children at most."),
  "refused.too-many-bots": () => gettext("A lesson holds %(count)s bots at most."),
  "refused.ask-teacher": () => gettext("Please ask your teacher"),
  "refused.no-list": () => gettext("You have no spelling words today"),
  "refused.test-taken": () => gettext("You have taken this test already"),
  "refused.locked": () => gettext("The room is locked. Please ask your teacher."),
  "refused.wrong-pictures": () => gettext("Not those. Look at your card and try again"),
  "refused.not-saved": () => gettext("That could not be saved yet"),
  "refused.too-fast": () => gettext("Slow down a little"),
  "refused.too-big": () => gettext("That was too much to send: more than 4 KB"),
  "refused.no-more-practice": () => gettext("This lesson has had its %(count)s practices"),
  "refused.malformed": () => gettext("Something went wrong. Try again."),
  "refused.not-allowed": () => gettext("This screen cannot do that"),
};
