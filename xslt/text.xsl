<?xml version="1.0" encoding="UTF-8"?>
<!-- The string functions that XSLT 1.0 lacks. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:variable name="hex" select="'0123456789ABCDEF'"/>
  <!-- From U+0020 on. -->
  <xsl:variable name="ascii" select="concat(' !&quot;#$%&amp;', &quot;'&quot;, '()*+,-./0123456789:;&lt;=>?@',
                                            'ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~')"/>

  <!-- The text without the white space around it. What stands inside is kept as it is. -->
  <xsl:template name="trim">
    <xsl:param name="text"/>
    <xsl:variable name="words" select="normalize-space($text)"/>
    <xsl:variable name="word" select="substring-before(concat($words, ' '), ' ')"/>
    <xsl:value-of select="$word"/>
    <xsl:if test="$words != $word">
      <xsl:variable name="rest" select="substring-after($text, $word)"/>
      <xsl:value-of select="substring-before($rest, substring(normalize-space($rest), 1, 1))"/>
      <xsl:call-template name="trim"><xsl:with-param name="text" select="$rest"/></xsl:call-template>
    </xsl:if>
  </xsl:template>

  <!--
    Decodes percent-encoded UTF-8. XSLT 1.0 cannot make a character from its number, so the backslash and all beyond
    printable ASCII come out as the \uXXXX of SJMSMDL.
  -->
  <xsl:template name="decode">
    <xsl:param name="text"/>
    <!-- The bits of a character so far, and how many bytes it lacks. -->
    <xsl:param name="bits" select="0"/>
    <xsl:param name="lacking" select="0"/>
    <xsl:variable name="plain" select="substring-before(concat($text, '%'), '%')"/>
    <!-- A URI has no backslash, and one that was left in would start an escape. -->
    <xsl:value-of select="translate($plain, '\', '&#xFFFD;')"/>
    <xsl:if test="$plain != $text">
      <xsl:variable name="digits" select="translate(substring($text, string-length($plain) + 2, 2), 'abcdef', 'ABCDEF')"/>
      <xsl:variable name="byte" select="16 * string-length(substring-before($hex, substring($digits, 1, 1)))
                                        + string-length(substring-before($hex, substring($digits, 2)))"/>
      <xsl:variable name="continues" select="$lacking > 0 and $byte >= 128 and $byte &lt; 192"/>
      <xsl:variable name="following" select="($byte >= 192) + ($byte >= 224) + ($byte >= 240)"/>
      <xsl:variable name="code" select="$continues * ($bits * 64 - 128) + $byte
                                        - 192 * ($byte >= 192) - 32 * ($byte >= 224) - 16 * ($byte >= 240)"/>
      <xsl:variable name="left" select="$continues * ($lacking - 1) + $following"/>
      <xsl:if test="$left = 0">
        <xsl:call-template name="character"><xsl:with-param name="code" select="$code"/></xsl:call-template>
      </xsl:if>
      <xsl:call-template name="decode">
        <xsl:with-param name="text" select="substring($text, string-length($plain) + 4)"/>
        <xsl:with-param name="bits" select="$code"/>
        <xsl:with-param name="lacking" select="$left"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template name="character">
    <xsl:param name="code"/>
    <xsl:choose>
      <xsl:when test="$code >= 32 and $code &lt; 127 and $code != 92">
        <xsl:value-of select="substring($ascii, $code - 31, 1)"/>
      </xsl:when>
      <xsl:when test="$code > 1114111 or $code >= 55296 and $code &lt; 57344">&#xFFFD;</xsl:when>
      <!-- A surrogate pair. -->
      <xsl:when test="$code > 65535">
        <xsl:call-template name="escape">
          <xsl:with-param name="unit" select="55296 + floor(($code - 65536) div 1024)"/>
        </xsl:call-template>
        <xsl:call-template name="escape"><xsl:with-param name="unit" select="56320 + $code mod 1024"/></xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:call-template name="escape"><xsl:with-param name="unit" select="$code"/></xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="escape">
    <xsl:param name="unit"/>
    <xsl:value-of select="concat('\u', substring($hex, floor($unit div 4096) + 1, 1),
                                 substring($hex, floor($unit div 256) mod 16 + 1, 1),
                                 substring($hex, floor($unit div 16) mod 16 + 1, 1), substring($hex, $unit mod 16 + 1, 1))"/>
  </xsl:template>
</xsl:stylesheet>
