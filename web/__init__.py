"""Every page: views and forms in a folder for each area, with all templates and static files."""
