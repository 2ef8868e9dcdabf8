"""The `oyclass` command."""

import gc
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from oyclass.call_stack import with_room

USAGE = """\
usage: oyclass COMMAND [options]

  serve            Run the server (--open opens the browser; --demo adds a made-up school)
  games            List the games
  simulate         Let bots play a game, to see how long it takes
  solve            Find sums and words, and judge spellings
  estimate         Try the model of levels on your own pupils' answers
  draw             Make a draw for a tournament with real cards
  paper            Make a form of England's multiplication tables check
  roster import    Add pupils from a file, a zip or a folder
  export           Write results, a gradebook or the calendar to a file
  backup           Copy all the data to one file
  restore          Replace all the data with a backup's
  school           List the schools, add one, or invite its administrator
  token            Make, list or revoke tokens for the API
  worker, beat     Run the background jobs of a big install
  work             Do the background jobs that are waiting, and end
  migrate          Back up and upgrade the database, without serving
  changepassword   Set a new password for a member of staff

`oyclass COMMAND --help` explains each. `oyclass help` lists Django's own commands too."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments == ["--version"]:
        print(version("oyclass"))
        return
    if isinstance(sys.stdout, TextIOWrapper):
        # A console that cannot show a name in a path or a class must not stop the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Starting up makes many objects and little garbage.
    gc.set_threshold(50_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "oyclass.settings"
    try:
        with_room(_run)(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader left early, as `head` does. Python would complain again while exiting.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if "--traceback" in arguments:
            raise
        sys.exit("oyclass: " + (" ".join(str(error).split()) or type(error).__name__))


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import CommandError, execute_from_command_line, get_commands

    django.setup()
    if arguments[0] not in (*get_commands(), "help"):
        raise CommandError(f"there is no command {arguments[0]!r}; try `oyclass --help`")
    execute_from_command_line(["oyclass", *arguments])
