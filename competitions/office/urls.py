"""Routes for the school's import, pupils' records, merging and the new year."""

from django.urls import path

from competitions.office.views import consent, imports, records, year

PUPIL = "school/pupils/<int:pupil_id>/"

urlpatterns = [
    path("requests/", consent.record_requests, name="record-requests"),
    path("school/import/", imports.school_import, name="school-import"),
    path("school/import/<uuid:uid>/", imports.import_job, name="import-job"),
    path("school/import/<int:import_id>/undo/", imports.undo_import, name="undo-import"),
    path("school/pupils/", records.directory, name="directory"),
    path(PUPIL, records.record, name="record"),
    path(PUPIL + "merge/<int:other_id>/", records.merging, name="merge"),
    path("school/year/", year.plan, name="year"),
    path("school/year/<int:class_id>/", year.split, name="year-split"),
    path("school/year/preview/", year.preview, name="year-preview"),
    path("school/year/undo/", year.undo, name="year-undo"),
]
