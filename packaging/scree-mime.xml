<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-scree">
    <comment>Scree snapshot or recording</comment>
    <icon name="scree"/>
    <glob pattern="*.scree"/>
    <magic><match type="string" offset="0" value="\x89SCREE\r\n"/></magic>
  </mime-type>
</mime-info>
