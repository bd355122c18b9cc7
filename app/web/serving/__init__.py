"""How the server bears load: connections, threads, the queues for costly work, the rate limit and memory."""
