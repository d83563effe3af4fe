from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GearConfig(AppConfig):
    name = "gear"
    verbose_name = "Catalogue"

    def ready(self) -> None:
        from campaign.effects import written
        from gear import in_force, installing

        post_migrate.connect(installing.after_migrate, sender=self)
        written.connect(in_force.renew, sender=self.get_model("OwnEntry"))
