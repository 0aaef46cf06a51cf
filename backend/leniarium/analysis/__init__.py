"""Questions asked of finished or growing archives."""
