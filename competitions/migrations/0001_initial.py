import competitions.tournaments.models.tournaments
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Staff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('username', models.CharField(max_length=150, unique=True, verbose_name='username or email')),
                ('name', models.CharField(max_length=120, verbose_name='your name')),
                ('role', models.CharField(choices=[('administrator', 'Administrator'), ('coordinator', 'Coordinator'), ('teacher', 'Teacher')], default='teacher', max_length=20)),
                ('is_active', models.BooleanField(default=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='House',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('mascot', models.CharField(max_length=20)),
                ('colour', models.CharField(max_length=20)),
                ('closed_on', models.DateField(blank=True, null=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='School',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='school name')),
                ('time_zone', models.CharField(default='UTC', max_length=64, verbose_name='time zone')),
                ('spelling', models.CharField(choices=[('both', 'US and UK'), ('us', 'US only'), ('uk', 'UK only')], default='both', max_length=4, verbose_name='spelling')),
                ('tablets', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MaxValueValidator(10000)], verbose_name='tablets in the school')),
                ('curriculum', models.CharField(choices=[('common-core', 'Common Core'), ('england', 'England’s national curriculum')], default='common-core', max_length=20, verbose_name='standards')),
                ('is_demo', models.BooleanField(default=False)),
                ('demo_weeks_left', models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Guess',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'indexes': [models.Index(fields=['key', 'at'], name='competition_key_a0e627_idx')],
            },
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=80)),
                ('emoji', models.CharField(blank=True, max_length=16)),
                ('colour', models.CharField(blank=True, max_length=20)),
                ('withdrawn', models.BooleanField(default=False)),
                ('house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entrants', to='competitions.house')),
            ],
            options={
                'ordering': ['seed'],
            },
        ),
        migrations.CreateModel(
            name='Lesson',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lobby_name', models.CharField(blank=True, max_length=200)),
                ('lobby_grade', models.CharField(blank=True, max_length=1)),
                ('lobby_standings', models.BooleanField(default=True)),
                ('code', models.CharField(max_length=6)),
                ('link', models.CharField(max_length=32, unique=True)),
                ('rehearsal', models.BooleanField(default=False)),
                ('locked', models.BooleanField(default=False)),
                ('paused', models.BooleanField(default=False)),
                ('practice_open', models.BooleanField(default=False)),
                ('check_open', models.CharField(blank=True, max_length=20)),
                ('check_since', models.DateTimeField(default=django.utils.timezone.now)),
                ('focus_facts', models.JSONField(default=list)),
                ('focus_words', models.JSONField(default=list)),
                ('bots', models.JSONField(default=list)),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('teacher', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lessons', to=settings.AUTH_USER_MODEL)),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lessons', to='competitions.school')),
            ],
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token_hash', models.CharField(max_length=64, unique=True)),
                ('away', models.BooleanField(default=False)),
                ('lesson', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to='competitions.lesson')),
            ],
        ),
        migrations.CreateModel(
            name='Lobby',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('closes_at', models.DateTimeField(null=True)),
                ('lesson', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='lobby', to='competitions.lesson')),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game_number', models.PositiveSmallIntegerField(null=True)),
                ('table', models.PositiveSmallIntegerField()),
                ('game', models.CharField(max_length=40)),
                ('rules_version', models.PositiveSmallIntegerField()),
                ('options', models.JSONField()),
                ('seating', models.JSONField()),
                ('words', models.JSONField(null=True)),
                ('focus', models.JSONField(default=list)),
                ('seed', models.CharField(max_length=64)),
                ('in_teams', models.BooleanField(default=False)),
                ('team_format', models.CharField(choices=[('anyone', 'Anyone may play'), ('captain', 'The others suggest, and a captain plays'), ('relay', 'Relay: each in turn'), ('showcase', 'Showcase')], default='anyone', max_length=20)),
                ('status', models.CharField(choices=[('playing', 'Playing'), ('finished', 'Finished'), ('interrupted', 'Interrupted'), ('set-aside', 'Set Aside')], default='playing', max_length=20)),
                ('round', models.PositiveSmallIntegerField(default=0)),
                ('ended_by', models.CharField(blank=True, max_length=20)),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('device', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='practices', to='competitions.device')),
                ('lesson', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='matches', to='competitions.lesson')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveIntegerField()),
                ('input', models.JSONField()),
                ('events', models.JSONField()),
                ('client_key', models.CharField(max_length=80, null=True)),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='competitions.match')),
            ],
        ),
        migrations.CreateModel(
            name='Pupil',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('given', models.CharField(max_length=80, verbose_name='given name')),
                ('family', models.CharField(blank=True, max_length=80, verbose_name='family name')),
                ('picture', models.PositiveSmallIntegerField(default=0)),
                ('never_display', models.BooleanField(default=False, verbose_name="Never display this child's name")),
                ('thinking_time', models.CharField(choices=[('usual', 'The usual'), ('half-again', 'Half as long again'), ('double', 'Twice as long'), ('untimed', 'No timer on their turn')], default='usual', max_length=20, verbose_name='thinking time')),
                ('extra_cards', models.PositiveSmallIntegerField(choices=[(0, '0'), (1, '1'), (2, '2'), (3, '3')], default=0, verbose_name='extra cards')),
                ('longer_answers', models.BooleanField(default=False, verbose_name='Answers need one card more')),
                ('source_id', models.CharField(blank=True, max_length=255)),
                ('house', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='pupils', to='competitions.house')),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pupils', to='competitions.school')),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('playing', models.BooleanField(default=True)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='competitions.entrant')),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='competitions.pupil')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('arrival', models.PositiveIntegerField(default=0)),
                ('removed', models.BooleanField(default=False)),
                ('device', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='attendances', to='competitions.device')),
                ('lesson', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='competitions.lesson')),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='competitions.pupil')),
            ],
        ),
        migrations.CreateModel(
            name='Absence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='absences', to='competitions.pupil')),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('status', models.CharField(choices=[('planned', 'Planned'), ('drawing', 'Drawing'), ('playing', 'Playing'), ('done', 'Done')], default='planned', max_length=20)),
                ('field', models.JSONField(default=list)),
                ('here', models.JSONField(default=list)),
                ('progress', models.PositiveSmallIntegerField(default=0)),
                ('ended_at', models.DateTimeField(null=True)),
                ('starts_at', models.DateTimeField(db_index=True, null=True)),
                ('minutes', models.PositiveSmallIntegerField(default=0)),
                ('room', models.CharField(blank=True, max_length=80)),
                ('closes_at', models.DateTimeField(null=True)),
                ('not_before', models.DateTimeField(null=True)),
                ('uid', models.UUIDField(default=uuid.uuid4)),
                ('sequence', models.PositiveIntegerField(default=0)),
                ('absent', models.ManyToManyField(related_name='+', to='competitions.entrant')),
                ('lobby', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rounds', to='competitions.lobby')),
            ],
            options={
                'ordering': ['number', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Fixture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.PositiveSmallIntegerField()),
                ('part', models.CharField(max_length=20)),
                ('label', models.JSONField(default=list)),
                ('status', models.CharField(choices=[('waiting', 'To be played'), ('playing', 'Playing'), ('stopped', 'Stopped with no result'), ('postponed', 'Postponed'), ('played', 'Played'), ('forfeit', 'Forfeit'), ('void', 'Void'), ('replaced', 'Replaced by a new draw')], default='waiting', max_length=20)),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fixtures', to='competitions.round')),
            ],
            options={
                'ordering': ['round', 'table', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Language',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('letters', models.JSONField()),
                ('blanks', models.JSONField(default=list)),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='languages', to='competitions.school')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.AddField(
            model_name='house',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='houses', to='competitions.school'),
        ),
        migrations.CreateModel(
            name='Holiday',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('first_day', models.DateField(verbose_name='first day')),
                ('last_day', models.DateField(verbose_name='last day')),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holidays', to='competitions.school')),
            ],
            options={
                'ordering': ['first_day'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('link', models.CharField(max_length=32, unique=True)),
                ('school', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.school')),
            ],
        ),
        migrations.CreateModel(
            name='Display',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('link', models.CharField(max_length=32, unique=True)),
                ('on', models.BooleanField(default=True, verbose_name='The hall display is on')),
                ('covers', models.CharField(choices=[('week', 'This week'), ('term', 'This term')], default='week', max_length=10, verbose_name='it covers')),
                ('top', models.PositiveSmallIntegerField(choices=[(3, '3'), (5, '5'), (6, '6'), (8, '8'), (10, '10')], default=5, verbose_name='places shown')),
                ('aliases', models.BooleanField(default=True, verbose_name='Use picture names, not real ones')),
                ('honours', models.BooleanField(default=True, verbose_name='Honour improving, accuracy and having a go')),
                ('school', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.school')),
            ],
        ),
        migrations.AddField(
            model_name='staff',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff', to='competitions.school'),
        ),
        migrations.CreateModel(
            name='SchoolClass',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='class name')),
                ('grade', models.CharField(choices=[('K', 'Kindergarten (age 5)'), ('1', 'Grade 1 (age 6)'), ('2', 'Grade 2 (age 7)'), ('3', 'Grade 3 (age 8)'), ('4', 'Grade 4 (age 9)'), ('5', 'Grade 5 (age 10)'), ('6', 'Grade 6 (age 11)')], default='2', max_length=1, verbose_name='grade')),
                ('rows', models.JSONField(blank=True, default=list)),
                ('show_standings', models.BooleanField(default=True, verbose_name='Show standings to the children')),
                ('grouping', models.CharField(choices=[('random', 'By lot'), ('level', 'Like with like'), ('balanced', 'Evenly matched')], default='random', max_length=20)),
                ('source_id', models.CharField(blank=True, max_length=255)),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='classes', to='competitions.school')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.AddField(
            model_name='round',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='competitions.schoolclass'),
        ),
        migrations.AddField(
            model_name='lobby',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='competitions.schoolclass'),
        ),
        migrations.AddField(
            model_name='lesson',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='lessons', to='competitions.schoolclass'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='competitions.schoolclass'),
        ),
        migrations.CreateModel(
            name='Enrolment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_on', models.DateField()),
                ('left_on', models.DateField(blank=True, null=True)),
                ('pair', models.PositiveSmallIntegerField(default=0)),
                ('fixed_row', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='row')),
                ('fixed_desk', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='desk')),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='competitions.pupil')),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='competitions.schoolclass')),
            ],
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(blank=True)),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='competitions.pupil')),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='competitions.schoolclass')),
            ],
        ),
        migrations.CreateModel(
            name='ClassLanguage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.language')),
                ('school_class', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.schoolclass')),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('index', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=80)),
                ('emoji', models.CharField(blank=True, max_length=16)),
                ('colour', models.CharField(blank=True, max_length=20)),
                ('bot', models.CharField(blank=True, max_length=20)),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='competitions.match')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='competitions.pupil')),
            ],
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveSmallIntegerField(default=1)),
                ('current', models.BooleanField(default=True)),
                ('place', models.PositiveSmallIntegerField()),
                ('field', models.PositiveSmallIntegerField()),
                ('score', models.IntegerField()),
                ('points', models.FloatField()),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='results', to='competitions.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Placing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('away', models.CharField(blank=True, choices=[('absent', 'absent'), ('withdrawn', 'withdrawn')], max_length=20)),
                ('place', models.PositiveSmallIntegerField(null=True)),
                ('score', models.IntegerField(null=True)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='placings', to='competitions.entrant')),
                ('fixture', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='placings', to='competitions.fixture')),
                ('seats', models.ManyToManyField(related_name='placings', to='competitions.seat')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveIntegerField()),
                ('at', models.DateTimeField()),
                ('cue', models.PositiveIntegerField()),
                ('round', models.PositiveSmallIntegerField()),
                ('shared', models.BooleanField()),
                ('subject', models.CharField(max_length=12)),
                ('correct', models.BooleanField()),
                ('reason', models.CharField(max_length=30)),
                ('ms', models.PositiveIntegerField()),
                ('answer', models.CharField(max_length=255)),
                ('meant', models.CharField(blank=True, max_length=40)),
                ('target', models.CharField(max_length=80)),
                ('value', models.CharField(blank=True, max_length=80)),
                ('operations', models.CharField(max_length=8)),
                ('cards', models.PositiveSmallIntegerField()),
                ('hinted', models.BooleanField(default=False)),
                ('voided', models.BooleanField(default=False)),
                ('lead', models.BooleanField(default=True)),
                ('day', models.DateField()),
                ('week', models.PositiveIntegerField()),
                ('game', models.CharField(max_length=40)),
                ('deck', models.CharField(blank=True, max_length=20)),
                ('item', models.CharField(blank=True, max_length=40)),
                ('slip', models.CharField(blank=True, max_length=160)),
                ('pupil', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='attempts', to='competitions.pupil')),
                ('school_class', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='attempts', to='competitions.schoolclass')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to='competitions.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Separation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.pupil')),
                ('second', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.pupil')),
            ],
        ),
        migrations.CreateModel(
            name='Sitting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_round', models.PositiveSmallIntegerField(default=0)),
                ('last_round', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('counts', models.BooleanField(default=True)),
                ('house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='sittings', to='competitions.house')),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='sittings', to='competitions.pupil')),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='sittings', to='competitions.schoolclass')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sittings', to='competitions.seat')),
            ],
        ),
        migrations.CreateModel(
            name='SpellingList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('words', models.JSONField()),
                ('set_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='spelling_lists', to='competitions.schoolclass')),
            ],
        ),
        migrations.CreateModel(
            name='Teaching',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='teachings', to='competitions.schoolclass')),
                ('staff', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='teachings', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Team',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('mascot', models.CharField(max_length=20)),
                ('colour', models.CharField(max_length=20)),
                ('disbanded_on', models.DateField(blank=True, null=True)),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='teams', to='competitions.school')),
                ('school_class', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='teams', to='competitions.schoolclass')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='seat',
            name='team',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='competitions.team'),
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_on', models.DateField()),
                ('left_on', models.DateField(blank=True, null=True)),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='competitions.pupil')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='competitions.team')),
            ],
        ),
        migrations.AddField(
            model_name='entrant',
            name='team',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='competitions.team'),
        ),
        migrations.CreateModel(
            name='Credit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('week', models.PositiveIntegerField()),
                ('points', models.FloatField()),
                ('capped', models.FloatField(default=0)),
                ('wins', models.PositiveSmallIntegerField()),
                ('answers', models.PositiveIntegerField()),
                ('right', models.PositiveIntegerField()),
                ('house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='credits', to='competitions.house')),
                ('lesson', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='credits', to='competitions.lesson')),
                ('pupil', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='credits', to='competitions.pupil')),
                ('result', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='credits', to='competitions.result')),
                ('school', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.school')),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='credits', to='competitions.schoolclass')),
                ('team', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='credits', to='competitions.team')),
            ],
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='name')),
                ('first_day', models.DateField(verbose_name='first day')),
                ('last_day', models.DateField(verbose_name='last day')),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='competitions.school')),
            ],
            options={
                'ordering': ['first_day'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, verbose_name='name')),
                ('series', models.UUIDField(default=uuid.uuid4)),
                ('band', models.CharField(blank=True, max_length=40)),
                ('kind', models.CharField(choices=[('pairs', 'Pairs'), ('pupils', 'Pupils'), ('teams', 'Teams'), ('classes', 'Classes'), ('houses', 'Houses')], default='pairs', max_length=20, verbose_name='who competes')),
                ('status', models.CharField(choices=[('planned', 'Not started'), ('running', 'Under way'), ('finished', 'Finished'), ('cancelled', 'Called off')], default='planned', max_length=20)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('format', models.CharField(choices=[('mixer', 'Mixer'), ('swiss', 'Swiss'), ('round-robin', 'Round robin'), ('knockout', 'Knockout'), ('groups', 'Groups, then finals'), ('heats', 'Class heats, then a final')], default='mixer', max_length=20, verbose_name='format')),
                ('grade', models.CharField(choices=[('K', 'Kindergarten (age 5)'), ('1', 'Grade 1 (age 6)'), ('2', 'Grade 2 (age 7)'), ('3', 'Grade 3 (age 8)'), ('4', 'Grade 4 (age 9)'), ('5', 'Grade 5 (age 10)'), ('6', 'Grade 6 (age 11)')], max_length=1, verbose_name='level')),
                ('games', models.JSONField()),
                ('round_count', models.PositiveSmallIntegerField(default=4)),
                ('table_size', models.PositiveSmallIntegerField(default=4)),
                ('double', models.BooleanField(default=False)),
                ('tie_breaks', models.JSONField()),
                ('team_format', models.CharField(choices=[('anyone', 'Anyone may play'), ('captain', 'The others suggest, and a captain plays'), ('relay', 'Relay: each in turn'), ('showcase', 'Showcase')], default='anyone', max_length=20)),
                ('seed', models.CharField(default=competitions.tournaments.models.tournaments._seed, max_length=32)),
                ('automatic', models.BooleanField(default=True)),
                ('show_standings', models.BooleanField(default=True, verbose_name='Show the top few to the children')),
                ('aliases', models.BooleanField(default=True, verbose_name='Use picture names on boards, not real ones')),
                ('classes', models.ManyToManyField(related_name='tournaments', to='competitions.schoolclass')),
                ('organiser', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='tournaments', to=settings.AUTH_USER_MODEL)),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tournaments', to='competitions.school')),
            ],
        ),
        migrations.CreateModel(
            name='Slot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(verbose_name='day')),
                ('time', models.TimeField(verbose_name='time')),
                ('minutes', models.PositiveSmallIntegerField(default=40, verbose_name='minutes')),
                ('weekly', models.BooleanField(default=False, verbose_name='Every week, until it is finished')),
                ('most_rounds', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='most rounds')),
                ('room', models.CharField(blank=True, max_length=80, verbose_name='room')),
                ('school_class', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.schoolclass')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='slots', to='competitions.tournament')),
            ],
            options={
                'ordering': ['day', 'time'],
            },
        ),
        migrations.AddField(
            model_name='round',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='competitions.tournament'),
        ),
        migrations.AddField(
            model_name='lobby',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lobbies', to='competitions.tournament'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='competitions.tournament'),
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(choices=[('typed', 'Result typed in'), ('corrected', 'Result corrected'), ('voided', 'Table voided'), ('postponed', 'Postponed'), ('replayed', 'To be played again'), ('redrawn', 'Round drawn again'), ('entered', 'Late entry'), ('withdrew', 'Withdrew'), ('reinstated', 'Reinstated'), ('substituted', 'Substitute'), ('missed', 'Slot missed'), ('cancelled', 'Called off'), ('resumed', 'Taken up again')], max_length=20)),
                ('before', models.JSONField(default=list)),
                ('after', models.JSONField(default=list)),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('entrant', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.entrant')),
                ('fixture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='competitions.fixture')),
                ('round', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='competitions.round')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='competitions.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='WordList',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('words', models.TextField()),
                ('known', models.TextField(blank=True)),
                ('word_count', models.PositiveIntegerField()),
                ('known_count', models.PositiveIntegerField()),
                ('school', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='competitions.school')),
            ],
        ),
        migrations.AddField(
            model_name='language',
            name='word_list',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='competitions.wordlist'),
        ),
        migrations.CreateModel(
            name='WordRule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('word', models.CharField(max_length=20)),
                ('allowed', models.BooleanField()),
                ('school_class', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='word_rules', to='competitions.schoolclass')),
            ],
            options={
                'ordering': ['word'],
            },
        ),
        migrations.CreateModel(
            name='Guest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pair', models.PositiveSmallIntegerField()),
                ('enrolment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guests', to='competitions.enrolment')),
                ('lesson', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guests', to='competitions.lesson')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('lesson'), models.F('enrolment'), name='invited_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='match',
            constraint=models.UniqueConstraint(models.F('lesson'), models.F('game_number'), models.F('table'), name='one_table'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(models.F('match'), models.F('seq'), name='one_entry'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(models.F('match'), models.F('client_key'), name='counted_once'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(models.F('entrant'), models.F('pupil'), name='member_once'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(models.F('lesson'), models.F('pupil'), name='attends_once'),
        ),
        migrations.AddConstraint(
            model_name='absence',
            constraint=models.UniqueConstraint(models.F('pupil'), models.F('day'), name='absent_once'),
        ),
        migrations.AddIndex(
            model_name='pupil',
            index=models.Index(fields=['school', 'source_id'], name='competition_school__52dd57_idx'),
        ),
        migrations.AddConstraint(
            model_name='holiday',
            constraint=models.CheckConstraint(condition=models.Q(('first_day__lte', models.F('last_day'))), name='holiday_runs_forwards', violation_error_message='It cannot end before it starts.'),
        ),
        migrations.AddConstraint(
            model_name='lesson',
            constraint=models.UniqueConstraint(models.F('code'), condition=models.Q(('ended_at', None)), name='open_code'),
        ),
        migrations.AddConstraint(
            model_name='lesson',
            constraint=models.UniqueConstraint(models.F('school_class'), condition=models.Q(('ended_at', None)), name='one_open_lesson'),
        ),
        migrations.AddConstraint(
            model_name='enrolment',
            constraint=models.UniqueConstraint(models.F('pupil'), models.F('school_class'), condition=models.Q(('left_on', None)), name='enrolled_once'),
        ),
        migrations.AddConstraint(
            model_name='comment',
            constraint=models.UniqueConstraint(models.F('pupil'), models.F('school_class'), name='one_comment'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(models.F('seat'), models.F('revision'), name='one_revision'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(models.F('seat'), condition=models.Q(('current', True)), name='one_current'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(fields=['school_class', 'subject', 'day', 'voided', 'game', 'shared', 'pupil', 'week', 'item', 'correct', 'slip', 'hinted', 'lead', 'operations', 'cards', 'ms', 'deck'], name='class_evidence'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(fields=['pupil', 'day'], name='competition_pupil_i_24a632_idx'),
        ),
        migrations.AddConstraint(
            model_name='separation',
            constraint=models.UniqueConstraint(models.F('first'), models.F('second'), name='separated_once'),
        ),
        migrations.AddConstraint(
            model_name='separation',
            constraint=models.CheckConstraint(condition=models.Q(('first__lt', models.F('second'))), name='separation_in_order'),
        ),
        migrations.AddConstraint(
            model_name='teaching',
            constraint=models.UniqueConstraint(models.F('staff'), models.F('school_class'), name='teaches_once'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(models.F('match'), models.F('index'), name='one_seat'),
        ),
        migrations.AddIndex(
            model_name='credit',
            index=models.Index(fields=['school', 'pupil', 'day', 'points', 'wins', 'answers', 'right'], name='pupil_board'),
        ),
        migrations.AddIndex(
            model_name='credit',
            index=models.Index(fields=['school', 'week', 'school_class', 'house', 'pupil', 'day', 'capped', 'wins'], name='crowd_board'),
        ),
        migrations.AddIndex(
            model_name='credit',
            index=models.Index(condition=models.Q(('team__isnull', False)), fields=['school', 'team', 'day', 'points', 'wins'], name='team_board'),
        ),
        migrations.AddConstraint(
            model_name='term',
            constraint=models.CheckConstraint(condition=models.Q(('first_day__lte', models.F('last_day'))), name='term_runs_forwards', violation_error_message='It cannot end before it starts.'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(models.F('tournament'), models.F('seed'), name='one_seed'),
        ),
        migrations.AddConstraint(
            model_name='language',
            constraint=models.UniqueConstraint(models.F('school'), models.F('name'), name='one_language'),
        ),
        migrations.AddConstraint(
            model_name='language',
            constraint=models.UniqueConstraint(models.F('school'), condition=models.Q(('word_list', None)), name='one_english'),
        ),
        migrations.AddConstraint(
            model_name='wordrule',
            constraint=models.UniqueConstraint(models.F('school_class'), models.F('word'), name='one_rule'),
        ),
    ]
