"""A made-up future migration, which changes data and creates a view with raw SQL."""

from pkgutil import iter_modules

from django.db import migrations

from competitions import migrations as released


class Migration(migrations.Migration):
    dependencies = [("competitions", max(each.name for each in iter_modules(released.__path__)))]
    operations = [
        migrations.RunSQL("UPDATE competitions_pupil SET given = upper(given)"),
        migrations.RunSQL("CREATE VIEW shouted AS SELECT 1"),
    ]
