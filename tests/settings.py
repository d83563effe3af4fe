from campaign.config.settings import *  # noqa: F403
