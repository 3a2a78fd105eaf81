jocl-2.0.6.jar:
	mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
	  -Dartifact=org.jocl:jocl:2.0.6 -DoutputDirectory=.
