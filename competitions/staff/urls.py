"""Routes for signing in, accounts, the staff list, the audit log and a class's adults."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from competitions.staff.views import (
    adults,
    colleagues,
    invite_list,
    log,
    passwords,
    provider,
    signing_in,
    through_provider,
)

urlpatterns = [
    path("set-up/<str:token>/", signing_in.set_up, name="set-up"),
    path("invitation/<slug:token>/", signing_in.accept, name="invitation"),
    path("pass/<slug:token>/", signing_in.use_pass, name="pass"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-in/<uuid:school_uid>/", through_provider.start, name="provider-start"),
    path("sign-in/<uuid:school_uid>/back/", through_provider.come_back, name="provider-return"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<int:staff_id>/<slug:token>/", passwords.reset, name="reset"),
    path("account/", passwords.account, name="account"),
    path("school/staff/", colleagues.staff_list, name="staff"),
    path("school/staff/<int:staff_id>/", colleagues.colleague, name="colleague"),
    path("school/invitations/<int:invitation_id>/", colleagues.invitation, name="reinvite"),
    path("school/staff/list/", invite_list.invite_list, name="invite-list"),
    path("school/staff/sign-in/", provider.provider, name="provider"),
    path("school/newcomers/<int:newcomer_id>/", provider.newcomer, name="newcomer"),
    path("school/log/", log.audit_log, name="audit-log"),
    path("classes/<int:class_id>/adults/", adults.adults, name="adults"),
]
