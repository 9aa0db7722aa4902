<?xml version="1.0" encoding="UTF-8"?>
<!--
  WSDL 2.0 to SJMSMDL: the expected messages of each SOAP/JMS endpoint. common.xsl lists the parameters.
  The Recommendation's appendix on WSDL 2.0 is not normative.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:wsdl="http://www.w3.org/ns/wsdl"
                xmlns:wsoap="http://www.w3.org/ns/wsdl/soap"
                exclude-result-prefixes="wsdl wsoap">
  <xsl:include href="common.xsl"/>

  <xsl:variable name="wsdl" select="'http://www.w3.org/ns/wsdl'"/>

  <xsl:key name="binding" match="wsdl:description/wsdl:binding"
           use="concat('{', normalize-space(../@targetNamespace), '}', normalize-space(@name))"/>
  <xsl:key name="interface" match="wsdl:description/wsdl:interface"
           use="concat('{', normalize-space(../@targetNamespace), '}', normalize-space(@name))"/>
  <!-- By binding and local name: a key cannot resolve a prefix. -->
  <xsl:key name="bound" match="wsdl:binding/wsdl:operation"
           use="concat(generate-id(..), ' ', substring(normalize-space(@ref),
                       string-length(substring-before(normalize-space(@ref), ':')) + 1 + contains(@ref, ':')))"/>

  <xsl:template match="wsdl:binding" mode="soap-version">
    <xsl:if test="normalize-space(@wsoap:protocol) = $soapjms">
      <xsl:choose>
        <xsl:when test="normalize-space(@wsoap:version) = '1.1'">1.1</xsl:when>
        <xsl:otherwise>1.2</xsl:otherwise>
      </xsl:choose>
    </xsl:if>
  </xsl:template>

  <xsl:template match="wsdl:endpoint" mode="address">
    <xsl:value-of select="normalize-space(@address)"/>
  </xsl:template>

  <!-- A binding need not list operations, or even name an interface: they are those of the service. -->
  <xsl:template match="wsdl:binding" mode="operations">
    <xsl:param name="roots"/>
    <xsl:param name="facts"/>
    <xsl:param name="port"/>
    <xsl:call-template name="interfaces">
      <xsl:with-param name="roots" select="$roots"/>
      <xsl:with-param name="facts" select="$facts"/>
      <xsl:with-param name="pending">
        <xsl:apply-templates select="$port/../@interface" mode="qnames"/>
      </xsl:with-param>
    </xsl:call-template>
  </xsl:template>

  <!-- Describes the pending interfaces and those that they extend, each once. The context is the binding. -->
  <xsl:template name="interfaces">
    <xsl:param name="roots"/>
    <xsl:param name="facts"/>
    <xsl:param name="pending"/>
    <xsl:param name="done" select="' '"/>
    <xsl:variable name="binding" select="."/>
    <xsl:variable name="name" select="substring-before($pending, ' ')"/>
    <xsl:variable name="home" select="$roots[key('interface', $name)][1][not(contains($done, concat(' ', $name, ' ')))]"/>
    <xsl:for-each select="$home">
      <xsl:apply-templates select="key('interface', $name)[1]/wsdl:operation
                                   [not($operation) or normalize-space(@name) = $operation]">
        <xsl:with-param name="binding" select="$binding"/>
        <xsl:with-param name="facts" select="$facts"/>
      </xsl:apply-templates>
    </xsl:for-each>
    <xsl:if test="$name">
      <xsl:call-template name="interfaces">
        <xsl:with-param name="roots" select="$roots"/>
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="pending">
          <xsl:value-of select="substring-after($pending, ' ')"/>
          <xsl:for-each select="$home">
            <xsl:apply-templates select="key('interface', $name)[1]/@extends" mode="qnames"/>
          </xsl:for-each>
        </xsl:with-param>
        <xsl:with-param name="done" select="concat($done, $name, ' ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template match="wsdl:interface/wsdl:operation">
    <xsl:param name="binding"/>
    <xsl:param name="facts"/>
    <xsl:variable name="local" select="normalize-space(@name)"/>
    <xsl:variable name="name" select="concat('{', normalize-space(../../@targetNamespace), '}', $local)"/>
    <xsl:variable name="pattern" select="normalize-space(@pattern)"/>
    <xsl:variable name="actions">
      <xsl:for-each select="$binding">
        <xsl:for-each select="key('bound', concat(generate-id(), ' ', $local))">
          <xsl:variable name="ref"><xsl:apply-templates select="@ref" mode="qname"/></xsl:variable>
          <xsl:if test="$ref = $name"><xsl:value-of select="concat(normalize-space(@wsoap:action), $field)"/></xsl:if>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:variable>
    <xsl:call-template name="operation">
      <xsl:with-param name="facts" select="$facts"/>
      <xsl:with-param name="pattern">
        <xsl:if test="not($pattern) or $pattern = concat($wsdl, '/in-out')">request</xsl:if>
        <xsl:if test="$pattern = concat($wsdl, '/in-only')">one-way</xsl:if>
      </xsl:with-param>
      <xsl:with-param name="action" select="substring-before($actions, $field)"/>
      <xsl:with-param name="faults" select="wsdl:outfault/@ref"/>
    </xsl:call-template>
  </xsl:template>

  <!-- A list of QNames, each expanded and followed by a space. -->
  <xsl:template match="@*" mode="qnames">
    <xsl:param name="list" select="normalize-space()"/>
    <xsl:if test="$list">
      <xsl:apply-templates select="." mode="qname">
        <xsl:with-param name="name" select="substring-before(concat($list, ' '), ' ')"/>
      </xsl:apply-templates>
      <xsl:text> </xsl:text>
      <xsl:apply-templates select="." mode="qnames">
        <xsl:with-param name="list" select="substring-after($list, ' ')"/>
      </xsl:apply-templates>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
