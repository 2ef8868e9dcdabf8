"""Measuring sound in a browser, since no test can listen."""

from playwright.sync_api import expect

RATE = 22_050

# A function that renders bars of a piece of music, or one playing of an effect, to samples.
_RENDER = """async (name, count, rate) => {
  const [{ EFFECTS }, { MUSIC }, { play }] = await Promise.all(
    ["effects", "music", "instruments"].map((file) => import(`/static/js/sound/${file}.js`)));
  const piece = name.startsWith("music:") && MUSIC[name.slice(6)];
  const notes = !piece ? EFFECTS[name](count, count)
    : Array.from({ length: Math.min(count, piece.bars) }, (_, bar) =>
      piece.notes(bar).map((note) => ({ ...note, at: note.at + bar * piece.seconds }))).flat();
  const seconds = Math.max(...notes.map(({ at, lasts }) => at + lasts)) + 0.2;
  const context = new OfflineAudioContext(1, Math.ceil(seconds * rate), rate);
  play(context.destination, notes, 0.05);
  return (await context.startRendering()).getChannelData(0);
}"""
_MEASURE = f"""async ([name, count, rate, pitches]) => {{
  const samples = await ({_RENDER})(name, count, rate);
  const peak = (part) => part.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const first = samples.findIndex(Boolean);
  const last = samples.findLastIndex(Boolean);
  const strength = (hertz) => Math.hypot(...[Math.sin, Math.cos].map((wave) =>
    samples.reduce((sum, each, at) => sum + each * wave(2 * Math.PI * hertz * at / rate), 0)));
  return {{
    seconds: (last - first) / rate,
    peak: peak(samples),
    rms: Math.sqrt(samples.reduce((sum, each) => sum + each * each, 0) / (last - first)),
    ends: Math.max(peak(samples.slice(first, first + 5)), peak(samples.slice(last - 5))),
    strengths: pitches.map(strength),
  }};
}}"""
# Sets `data-ear` on the page to "sound" or "silence", by what reaches the speakers. The audio
# context starts suspended, as it does in a real browser.
EAR = """
window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    this.allowed = false;
    const ear = Object.assign(this.createAnalyser(), { fftSize: 32768 });
    ear.connect(this.destination);
    Object.defineProperty(this, "destination", { value: ear });
    const samples = new Float32Array(ear.fftSize);
    setInterval(() => {
      ear.getFloatTimeDomainData(samples);
      const { dataset } = document.documentElement;
      dataset.ear = samples.some((each) => Math.abs(each) > 0.001) ? "sound" : "silence";
    }, 100);
  }
  get state() { return this.allowed ? super.state : "suspended"; }
  resume() {
    this.allowed ||= Boolean(window.event?.isTrusted);
    return super.resume();
  }
};"""
# Records in `window.played` the name of each effect that the page plays from here on.
_NOTE_EFFECTS = """async () => {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const { EFFECTS } = await import(loaded.find((name) => name.includes("/sound/effects")));
  window.played = [];
  for (const [name, effect] of Object.entries(EFFECTS)) {
    EFFECTS[name] = (...given) => played.push(name) && effect(...given);
  }
}"""


def measure(page, name, count=0, pitches=()):
    """Measures an effect, or `count` bars of `music:<piece>`. `pitches` are in hertz."""
    return page.evaluate(_MEASURE, [name, count, RATE, list(pitches)])


def hear(page, what):
    expect(page.locator("html")).to_have_attribute("data-ear", what)


def note_effects(page):
    expect(page.locator("html[data-ear]")).to_be_attached()
    page.evaluate(_NOTE_EFFECTS)


def has_loaded_sound(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return any("/sound/player" in name for name in names)
