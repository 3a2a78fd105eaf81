tonemap: host.c
	$(CC) -O2 -Wall -Wextra -Werror -o $@ $< -lOpenCL -lm
