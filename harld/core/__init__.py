"""What every layer uses: tables, names and IRIs, matrices, settings, errors and progress."""
