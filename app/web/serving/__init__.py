"""How the server bears load: the lanes in which costly work queues, and what one address may use."""
