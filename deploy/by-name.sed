# Turns nginx.conf into Compose's, where each server is a container whose address may change.
# nginx asks Docker's name server again every 2 seconds, which needs nginx 1.27.3 or later.
# Lessons are hashed to servers by name, so a new address moves no lesson.
s/^upstream oyclass [{]/& zone oyclass_servers 256k; resolver 127.0.0.11 valid=2s ipv6=off;/
s/server 127[.]0[.]0[.]1:800([0-9]) /server web\1.front:800\1 resolve /
