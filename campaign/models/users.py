from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Whoever a browser is signed in as. A guest has no password."""
