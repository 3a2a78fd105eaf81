puddle: host.c
	$(CC) -g -O2 -Wall -Wextra -Werror -o $@ $< -lOpenCL -lm
