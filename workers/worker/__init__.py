"""The Celery worker, and what its pool does."""
