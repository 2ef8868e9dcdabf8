import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0014_rewards"),
    ]

    operations = [
        migrations.CreateModel(
            name="NameTrial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tablet", models.CharField(max_length=16, unique=True)),
                ("found", models.BooleanField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="NetworkName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=30)),
                ("is_on", models.BooleanField(default=True)),
            ],
        ),
        migrations.AddField(
            model_name="invitation",
            name="email",
            field=models.EmailField(
                blank=True,
                db_default="",
                default="",
                max_length=254,
                verbose_name="their email address",
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="lobby_visitors",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="keeps_groups_apart",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="school",
            name="host",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="competitions.school",
            ),
        ),
        migrations.AddField(
            model_name="school",
            name="icon_link",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="on_icon",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="source_terms",
            field=models.JSONField(blank=True, db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="staff",
            name="identity",
            field=models.CharField(blank=True, db_default="", default="", max_length=80),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("signed-in", "Signed in"),
                    ("invited", "Made an invitation"),
                    ("uninvited", "Withdrew an invitation"),
                    ("joined", "Accepted an invitation"),
                    ("role-changed", "Changed a role"),
                    ("account-closed", "Closed an account"),
                    ("account-opened", "Reopened an account"),
                    ("reset-link", "Made a link to reset a password"),
                    ("password-set", "Set a password"),
                    ("provider-changed", "Changed how staff sign in"),
                    ("linked", "Linked their account to the school’s provider"),
                    ("unlinked", "Unlinked an account from the school’s provider"),
                    ("address-removed", "Removed an account’s email address"),
                    ("approved", "Approved a request to join the staff"),
                    ("teacher-added", "Gave a class a teacher"),
                    ("teacher-removed", "Took a teacher from a class"),
                    ("pass-made", "Made a supply teacher’s pass"),
                    ("pass-ended", "Ended a supply teacher’s pass"),
                    ("school-changed", "Changed the school’s settings"),
                    ("imported", "Imported pupils"),
                    ("import-undone", "Undid an import"),
                    ("exported", "Made an export"),
                    ("downloaded", "Downloaded"),
                    ("class-deleted", "Deleted a class"),
                    ("pupil-changed", "Changed a pupil’s details"),
                    ("pupil-left", "Took a pupil out of a class"),
                    ("pupil-moved", "Put a pupil in a class"),
                    ("cards-seen", "Opened sign-in cards"),
                    ("card-replaced", "Replaced a sign-in card"),
                    ("class-link-made", "Made a new link for a class"),
                    ("class-link-ended", "Turned off a class’s link"),
                    ("icon-link-made", "Made a new link for the tablets’ icon"),
                    ("icon-link-ended", "Turned off the tablets’ icon"),
                    ("put-on-icon", "Put a class’s practice on the tablets’ icon"),
                    ("taken-off-icon", "Took a class’s practice off the tablets’ icon"),
                    ("guest-link-made", "Made a guest link to a tournament"),
                    ("guest-link-ended", "Stopped a guest link"),
                    ("home-changed", "Changed the settings for practice at home"),
                    ("home-links-made", "Made home links"),
                    ("home-links-seen", "Opened home links"),
                    ("home-link-replaced", "Replaced a home link"),
                    ("results-moved", "Moved a lesson’s results"),
                    ("merged", "Merged two records of a pupil"),
                    ("record-shared", "Let another class have a pupil’s record"),
                    ("record-withheld", "Refused another class a pupil’s record"),
                    ("archived", "Archived a pupil"),
                    ("held", "Put a hold on a pupil’s record"),
                    ("released", "Lifted a hold"),
                    ("erased", "Erased a pupil"),
                    ("schedule-changed", "Changed the retention schedule"),
                    ("expired", "Deleted old answers, as scheduled"),
                    ("rolled-over", "Started a new year"),
                    ("rollover-undone", "Undid the new year"),
                    ("contest-invited", "Invited schools to a contest"),
                    ("contest-uninvited", "Took a school off a contest’s list"),
                    ("contest-joined", "Joined another school’s contest"),
                    ("contest-declined", "Declined another school’s contest"),
                    ("contest-left", "Left a contest between schools"),
                    ("contest-loaded", "Loaded a file of a contest’s totals"),
                    ("token-made", "Made an API token"),
                    ("token-revoked", "Revoked an API token"),
                    ("token-used", "Answered an API token’s first request of the day"),
                    ("token-imported", "Took a roster from an API token"),
                    ("restored", "Restored a backup"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("scopes", models.JSONField(default=list)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "made_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to="competitions.school",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("house-week", "House week"),
                            ("class-against-class", "Class against class"),
                            ("times-table-month", "Times-table month"),
                            ("spelling-league", "Spelling league"),
                        ],
                        default="class-against-class",
                        max_length=20,
                    ),
                ),
                (
                    "between",
                    models.CharField(
                        choices=[
                            ("teams", "Teams"),
                            ("classes", "Classes"),
                            ("houses", "Houses"),
                            ("schools", "Schools"),
                        ],
                        default="classes",
                        max_length=10,
                        verbose_name="who competes",
                    ),
                ),
                ("whole_school", models.BooleanField(default=True)),
                ("first_day", models.DateField(verbose_name="first day")),
                ("last_day", models.DateField(verbose_name="last day")),
                (
                    "repeat",
                    models.CharField(
                        choices=[
                            ("never", "Just once"),
                            ("weekly", "Every week"),
                            ("fortnightly", "Every two weeks"),
                            ("monthly", "Every month"),
                        ],
                        default="never",
                        max_length=12,
                        verbose_name="repeat",
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        choices=[("arithmetic", "Arithmetic"), ("spelling", "Spelling")],
                        max_length=12,
                        verbose_name="subject",
                    ),
                ),
                ("skills", models.JSONField(blank=True, default=list)),
                (
                    "daily_cap",
                    models.PositiveSmallIntegerField(
                        default=800,
                        validators=[
                            django.core.validators.MinValueValidator(20),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most stars a day for each child",
                    ),
                ),
                (
                    "min_divisor",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(300),
                        ],
                        verbose_name="fewest children to share a day’s stars among",
                    ),
                ),
                (
                    "best_days",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="best days that count",
                    ),
                ),
                ("from_time", models.TimeField(blank=True, null=True, verbose_name="counts from")),
                (
                    "until_time",
                    models.TimeField(blank=True, null=True, verbose_name="counts until"),
                ),
                (
                    "home_counts",
                    models.BooleanField(default=False, verbose_name="Practice at home counts"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Not started"),
                            ("open", "Under way"),
                            ("closed", "Finished"),
                            ("cancelled", "Called off"),
                        ],
                        db_index=True,
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("opened_at", models.DateTimeField(blank=True, null=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("counted_to", models.BigIntegerField(blank=True, null=True)),
                ("checked_to", models.BigIntegerField(default=0)),
                ("counted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "classes",
                    models.ManyToManyField(
                        blank=True, related_name="contests", to="competitions.schoolclass"
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="next_window",
                        to="competitions.contest",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contests",
                        to="competitions.school",
                    ),
                ),
            ],
            options={
                "ordering": ["-first_day", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Newcomer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identity", models.CharField(max_length=80)),
                ("name", models.CharField(max_length=120)),
                ("email", models.EmailField(max_length=254)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="newcomers",
                        to="competitions.school",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("google", "Google"),
                            ("microsoft", "Microsoft"),
                            ("other", "Another provider"),
                        ],
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("issuer", models.CharField(max_length=300)),
                ("client_id", models.CharField(max_length=300)),
                ("sealed_secret", models.TextField()),
                ("domains", models.JSONField(default=list)),
                (
                    "school",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="competitions.school",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("school", models.BigIntegerField()),
                ("day", models.DateField()),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recounts",
                        to="competitions.contest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "sides",
                    models.CharField(
                        choices=[("houses", "Houses"), ("classes", "Classes")],
                        default="houses",
                        max_length=20,
                        verbose_name="who competes",
                    ),
                ),
                ("first_day", models.DateField(null=True)),
                ("last_day", models.DateField(null=True)),
                ("series", models.UUIDField(null=True, unique=True)),
                ("chosen", models.JSONField(default=dict)),
                (
                    "show_standings",
                    models.BooleanField(default=True, verbose_name="Show it on the hall display"),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="competitions.school",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sharing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("by_files", models.BooleanField(default=False)),
                ("is_copy", models.BooleanField(default=False)),
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sharing",
                        to="competitions.contest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("former_teams", models.JSONField(blank=True, default=list)),
                ("name", models.CharField(max_length=170)),
                ("emoji", models.CharField(blank=True, max_length=16)),
                ("colour", models.CharField(blank=True, max_length=20)),
                ("final", models.BooleanField(default=False)),
                ("score", models.PositiveIntegerField(blank=True, null=True)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="competitions.contest",
                    ),
                ),
                (
                    "house",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.house",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contest_sides",
                        to="competitions.school",
                    ),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.schoolclass",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.team",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="ContestSchool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=120)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("declined", "Declined"),
                            ("joined", "Joined"),
                            ("left", "Left"),
                        ],
                        default="joined",
                        max_length=10,
                    ),
                ),
                ("is_host", models.BooleanField(default=False)),
                ("token_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("counted_at", models.DateTimeField(null=True)),
                ("mark", models.CharField(blank=True, max_length=16)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schools",
                        to="competitions.contest",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="competitions.school",
                    ),
                ),
                (
                    "side",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="competitions.side",
                    ),
                ),
            ],
            options={
                "ordering": ["-is_host", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SideDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("group", models.PositiveBigIntegerField(default=0)),
                ("players", models.PositiveIntegerField()),
                ("stars", models.PositiveIntegerField()),
                ("members", models.PositiveIntegerField(default=0)),
                ("short_goes", models.PositiveIntegerField(default=0)),
                ("at_cap", models.PositiveIntegerField(default=0)),
                (
                    "side",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="days",
                        to="competitions.side",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("expires_at", models.DateTimeField()),
                ("cleared", models.BooleanField(default=False)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school_class",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visit",
                        to="competitions.schoolclass",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="competitions.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ApiCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("address", models.CharField(max_length=45)),
                ("asked", models.CharField(max_length=255)),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("error", models.CharField(blank=True, max_length=30)),
                ("counts", models.JSONField(default=dict)),
                (
                    "token",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="competitions.apitoken",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["token", "at"], name="token_calls")],
            },
        ),
        migrations.AddConstraint(
            model_name="contest",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_day__lte", models.F("last_day"))),
                name="contest_runs_forwards",
                violation_error_message="It cannot end before it starts.",
            ),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("uid"), name="one_side"
            ),
        ),
        migrations.AddConstraint(
            model_name="contestschool",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("uid"), name="one_contest_school"
            ),
        ),
        migrations.AddConstraint(
            model_name="sideday",
            constraint=models.UniqueConstraint(
                models.F("side"), models.F("day"), models.F("group"), name="one_side_day"
            ),
        ),
    ]
