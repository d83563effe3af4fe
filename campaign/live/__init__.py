def announce(campaign_id: str, revision: int) -> None:
    """Tell open pages of a new revision, once the current transaction commits."""
