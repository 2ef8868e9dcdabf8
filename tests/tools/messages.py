"""Brings the translations up to date with the source, compiles them, and lists what is missing.

uv run python -m tests.tools.messages

The guide's translation has a tool of its own, `tests.tools.guide_messages`.

The source is in British English with American grades. To add a language, copy `oyclass/locale/es`,
translate it, and add its code to `School.Language`, to `LANGUAGES` in the settings and to `WHOLE`.

The Spanish is neutral: "tú" for one child or a teacher, "ustedes" for several, never "vosotros".
Games' names, "OY!" and English example words stay as they are. `%(who)s` may be one child or
several, so it is never the subject of a verb. Keep to these terms:

    pupil, child                              alumno, niño
    teacher, supply teacher                   docente (tu profe to a child), suplente
    school, class, grade, term                escuela, clase, grado, periodo escolar
    lesson, rehearsal, check                  lección, ensayo, prueba
    room, desk, the room's board, tablet      aula, pupitre, pizarra, tableta
    pair, team, house, side                   pareja, equipo, casa, bando
    a game, one play of it, round, turn       juego, partida, ronda, turno
    table to play at, table of figures        mesa, tabla
    card, deck, pile, tile                    carta, baraja, montón, ficha
    target, hint, deal, call OY!              objetivo, pista, repartir, tocar OY!
    sum (any calculation)                     cálculo
    fact                                      operación (operación básica as a heading)
    operation (such as +)                     tipo de operación
    spell with cards, spell by typing         formar, escribir
    spelling, feature                         ortografía, patrón
    right answer, report, standard            acierto, informe, estándar
    leaderboard, standings, place             clasificación, posiciones, puesto
    entrant, lobby, slot, draw                participante, sala, franja, sorteo
    mixer, round robin                        mesas rotativas, todos contra todos
    knockout, heat                            eliminatoria, clasificatoria
    bye, forfeit, void, tie-break             descanso, derrota por ausencia, anular, desempate
    sign in, join                             iniciar sesión, entrar
    sign-in card, a child's picture           tarjeta de acceso, dibujo
    supports, handicaps                       apoyos, compensaciones
    roster, record, hold                      lista escolar, expediente, protección
    erase, delete, remove                     borrar, eliminar, quitar
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from tests.support.server import ROOT, clean_env

LOCALE = ROOT / "oyclass/locale"
SOURCES = {"django": ("oyclass", "competitions", "games", "templates"), "djangojs": ("static/js",)}
WHOLE = ("es",)
"""The English catalogues hold only the strings that they change."""


def catalogue(locale, domain):
    return LOCALE / locale / "LC_MESSAGES" / f"{domain}.po"


def extract(domain):
    """Every string that the source marks. It works on a copy, and needs GNU gettext."""
    with tempfile.TemporaryDirectory() as copy:
        for name in SOURCES[domain]:
            unwanted = shutil.ignore_patterns("__pycache__", "data", "locale", "migrations")
            shutil.copytree(ROOT / name, Path(copy, name), ignore=unwanted)
        Path(copy, "locale").mkdir()
        command = [sys.executable, "-m", "django", "makemessages", "-v0", "-l", "es", "-d", domain]
        subprocess.run(command, cwd=copy, env=clean_env(), check=True)
        return polib.pofile(Path(copy, f"locale/es/LC_MESSAGES/{domain}.po"))


def update(locale, domain, source):
    path = catalogue(locale, domain)
    ours = polib.pofile(path, wrapwidth=0)
    ours.merge(source)
    kept = [e for e in ours if not e.obsolete and (locale in WHOLE or e.translated())]
    for entry in kept:
        entry.occurrences = []
    ours[:] = sorted(kept, key=lambda entry: (entry.msgid, entry.msgctxt or ""))
    ours.save()
    ours.save_as_mofile(path.with_suffix(".mo"))
    return ours.untranslated_entries()


if __name__ == "__main__":
    for domain in SOURCES:
        source = extract(domain)
        for folder in sorted(LOCALE.iterdir()):
            for entry in update(folder.name, domain, source):
                print(f"{folder.name}/{domain}: {entry.msgid}")
    guide = [sys.executable, "-m", "tests.tools.guide_messages", "tidy"]
    subprocess.run(guide, cwd=ROOT, check=True)
