"""Asking other people's servers: what linking to BabelNet and federated queries share."""
