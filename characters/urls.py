from django.urls import URLPattern, URLResolver, include, path

from characters.views import (
    acting,
    backups,
    dashboard,
    exporting,
    history,
    importing,
    installing,
    own_catalogue,
    quartermaster,
    shares,
    sheet,
    table_rules,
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
    path("rules/", table_rules.table_rules, name="table_rules"),
    path("catalogue/", own_catalogue.own_catalogue, name="own_catalogue"),
    path("in-and-out/", exporting.in_and_out, name="in_and_out"),
    path("import/", importing.paste, name="import"),
    path("import/preview/", importing.correct, name="correct_import"),
    path("import/<int:number>/", importing.imported, name="imported"),
    path("print/", exporting.on_paper, name="print"),
    path("print/<slug:carrier_id>/", exporting.on_paper, name="print"),
    path("text/<slug:carrier_id>/", exporting.as_text, name="sheet_text"),
    path("csv/", exporting.as_csv, name="party_csv"),
    path("backup/", backups.take, name="backup"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(table_patterns)),
    path("restore/", backups.restore, name="restore"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
