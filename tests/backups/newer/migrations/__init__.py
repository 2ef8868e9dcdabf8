from competitions import migrations

__path__ += migrations.__path__
