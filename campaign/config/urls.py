from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("campaign.urls")),
    path("", include("gear.urls")),
    path("", include("characters.urls")),
    path("admin/", admin.site.urls),
]
