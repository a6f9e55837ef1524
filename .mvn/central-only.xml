<!-- The NAR plugin walks poms that declare repositories of their own. With -gs, this keeps Maven from asking them. -->
<settings>
  <mirrors>
    <mirror>
      <id>nothing-but-central</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>file:///dev/null</url>
      <blocked>true</blocked>
    </mirror>
  </mirrors>
</settings>
