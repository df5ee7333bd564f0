"""The site. One process speaks HTTP; worker processes, which can be killed, make the replies."""
