"""This app holds Min side, a device's people, the optional account, and export and erasure."""
