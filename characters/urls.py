from django.urls import URLPattern, URLResolver, include, path

from characters.views import (
    acting,
    dashboard,
    history,
    installing,
    quartermaster,
    shares,
    sheet,
    town,
    travel,
)

table_patterns: list[URLPattern | URLResolver] = [
    path("", dashboard.dashboard, name="dashboard"),
    path("do/<slug:slug>/", acting.act, name="act"),
    path("do/<slug:slug>/preview/", acting.preview, name="preview"),
    path("sheet/<slug:carrier_id>/", sheet.sheet, name="sheet"),
    path("enter/", sheet.enter, name="enter"),
    path("suggest/", sheet.suggest, name="suggest"),
    path("who-has/", dashboard.who_has, name="who_has"),
    path("history/", history.history, name="history"),
    path("history/<slug:carrier_id>/", history.history, name="history"),
    path("town/", town.town, name="town"),
    path("town/<slug:carrier_id>/", town.town, name="town"),
    path("shares/", shares.shares, name="shares"),
    path("travel/", travel.travel, name="travel"),
    path("quartermaster/", quartermaster.repack, name="repack"),
    path("quartermaster/<slug:carrier_id>/", quartermaster.haul, name="haul"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(table_patterns)),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
