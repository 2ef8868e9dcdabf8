"""Splits a word into the letters that spell each of its sounds, which are in CMUdict's ARPAbet."""

from functools import cache
from typing import NamedTuple

# Each spelling and its sounds. "+" joins two sounds, "-" is silence, and "!" marks an odd one.
SPELLINGS = """
a AE EY AA AO AH IH !EH; e EH IY AH IH - !EY !AA; i IH AY AH IY Y AY+AH; y IY AY IH Y AH
o AA AO OW AH !UW !UH !IH !W+AH; u AH UW UH Y+UW Y+AH Y+UH AH+W W !IH !EH !-
ai EY !EH !AH !IH !AY !AE; ay EY !EH !IY !AY; ee IY !IH; ea IY EH !EY !IH !AH; ey IY !EY !AY
ie IY AY !EH !IH !AH; ei IY EY !AY !IH !AH !EH; igh AY; eigh EY !AY; aigh !EY; eye !AY
oa OW !AO; oe OW !UW !AH; ow OW AW !AA; ue UW Y+UW !-; ew UW Y+UW !OW; ui UW !IH; eu UW Y+UW
oo UW UH !AH !OW; oi OY; oy OY; ou AW AH !UW !UH !OW !AA; au AO AA !AE !OW !AH !EY; aw AO AA
augh AO AA; ough !AO !AA !OW !UW !AW; eo !IY !EH !AH; eau !Y+UW !OW; iew !Y+UW; uy !AY
ia !AY !IH !AH
ar AA+R ER AO+R EH+R; er ER EH+R IH+R IY+R; ir ER IH+R; or AO+R ER AA+R OW+R; yr ER
ur ER UH+R Y+UH+R Y+ER !EH+R; air EH+R; ear IH+R IY+R ER EH+R !AA+R; eer IH+R IY+R; ier IH+R
oar AO+R; oor AO+R UH+R; our AO+R ER UH+R; eir !EH+R !IH+R; arr ER EH+R; err ER; urr ER; orr ER
re ER; r R ER; rr R; wr R; rh R; b B !-; bb B; c K S SH !CH !-; cc K; ck K; ch CH K SH !-; tch CH
d D T JH !-; dd D; dg JH; dj JH; f F !V; ff F; g G JH ZH !-; gg G JH G+JH
gh G !F !-; gn N; gu G; h HH !-; j JH
k K; kn N; l L AH+L !-; ll L; le AH+L; m M AH+M; mm M; mb M; mn M; n N NG; nn N; ng NG NG+G
p P !-; pp P; ph F; q K; qu K+W !K; s S Z SH ZH !-; ss S SH !Z; sc S; sh SH; t T CH SH !-; tt T
th TH DH !T; ti SH CH; ci SH; si ZH SH; ssi SH; gi JH; v V; vv V; w W !-; wh W HH+W !HH
x K+S G+Z K+SH Z; xc K+S; z Z S ZH !T+S; zz Z !T+S; ' - AH IH
"""
VOWELS = "AEIOU"


class Chunk(NamedTuple):
    start: int
    letters: str
    sound: str
    stressed: bool
    odd: bool

    @property
    def end(self):
        return self.start + len(self.letters)

    @property
    def vowel(self):
        return any(phone[:1] in tuple(VOWELS) for phone in self.sound.split("+"))

    @property
    def consonant(self):
        return bool(self.sound) and not self.vowel


@cache
def _table():
    table = {}
    for entry in SPELLINGS.strip().replace("\n", ";").split(";"):
        letters, *sounds = entry.split()
        for sound in sounds:
            phones = tuple(filter(None, sound.strip("!-").split("+")))
            table.setdefault(letters, []).append((phones, sound.startswith("!")))
    return table


def bare(phones):
    return tuple(phone.rstrip("012") for phone in phones)


def align(word, phones):
    """Splits a word into the fewest and most usual chunks. Unlisted sounds cost the most."""
    sounds = bare(phones)

    def steps(at, heard):
        for size in range(1, min(4, len(word) - at) + 1):
            for made, odd in _table().get(word[at : at + size], ()):
                # An l, m or r may carry an unstressed vowel, as in rhythm, but not gum's u.
                stressed = any(phone[-1] in "12" for phone in phones[heard : heard + len(made)])
                unwritten = stressed and word[at] in "lmr"
                # An l or m carries none after a vowel letter, so cereal is not cer-ea-l.
                unwritten |= (
                    len(made) > 1 and word[at] in "lm" and word[at - 1 : at] in tuple("aeiou")
                )
                if sounds[heard : heard + len(made)] == made and not unwritten:
                    yield size, len(made), odd, 1 + 1.2 * odd + 0.3 * (not made)
        for count in range(min(2, len(sounds) - heard) + 1):
            yield 1, count, True, 5 + 2 * (count == 2)

    @cache
    def best(at, heard):
        if at == len(word):
            return 9 * (len(sounds) - heard), ()
        ways = []
        for size, count, odd, cost in steps(at, heard):
            made = phones[heard : heard + count]
            stressed = any(phone[-1] in "12" for phone in made)
            chunk = Chunk(at, word[at : at + size], "+".join(bare(made)), stressed, odd)
            rest, chunks = best(at + size, heard + count)
            ways.append((cost + rest, (chunk, *chunks)))
        return min(ways, key=lambda way: way[0])

    return best(0, 0)[1]
