<?xml version="1.0" encoding="UTF-8"?>
<!-- WSDL 1.1 to SJMSMDL: the expected messages of each SOAP/JMS port. common.xsl lists the parameters. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/"
                xmlns:soap11="http://schemas.xmlsoap.org/wsdl/soap/"
                xmlns:soap12="http://schemas.xmlsoap.org/wsdl/soap12/"
                exclude-result-prefixes="wsdl soap11 soap12">
  <xsl:include href="common.xsl"/>

  <xsl:variable name="wsdl" select="'http://schemas.xmlsoap.org/wsdl/'"/>

  <xsl:key name="binding" match="wsdl:definitions/wsdl:binding"
           use="concat('{', normalize-space(../@targetNamespace), '}', normalize-space(@name))"/>
  <xsl:key name="operation" match="wsdl:portType/wsdl:operation"
           use="concat('{', normalize-space(../../@targetNamespace), '}', normalize-space(../@name),
                       ' ', normalize-space(@name))"/>

  <xsl:template match="wsdl:binding" mode="soap-version">
    <xsl:for-each select="(soap11:binding | soap12:binding)[1][normalize-space(@transport) = $soapjms]">
      <xsl:if test="self::soap11:binding">1.1</xsl:if>
      <xsl:if test="self::soap12:binding">1.2</xsl:if>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="wsdl:port" mode="address">
    <xsl:value-of select="normalize-space((soap11:address | soap12:address)/@location)"/>
  </xsl:template>

  <xsl:template match="wsdl:binding" mode="operations">
    <xsl:param name="roots"/>
    <xsl:param name="facts"/>
    <xsl:variable name="port-type"><xsl:apply-templates select="@type" mode="qname"/></xsl:variable>
    <xsl:for-each select="wsdl:operation[not($operation) or normalize-space(@name) = $operation]">
      <xsl:variable name="bound" select="."/>
      <xsl:variable name="key" select="concat($port-type, ' ', normalize-space(@name))"/>
      <xsl:variable name="declared">
        <xsl:for-each select="$roots[key('operation', $key)][1]">
          <!-- Operations may share a name. The names of their inputs tell them apart, or else their outputs do. -->
          <xsl:variable name="all" select="key('operation', $key)"/>
          <xsl:variable name="named" select="$all[wsdl:input/@name = $bound/wsdl:input/@name]"/>
          <xsl:variable name="alike" select="$all[not($named)][not(wsdl:output) = not($bound/wsdl:output)]"/>
          <xsl:apply-templates select="($named | $alike | $all[not($named | $alike)])[1]" mode="pattern"/>
        </xsl:for-each>
      </xsl:variable>
      <xsl:variable name="soap" select="(soap11:operation | soap12:operation)[1]"/>
      <xsl:variable name="required" select="normalize-space($soap/self::soap12:operation/@soapActionRequired)"/>
      <xsl:call-template name="operation">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="pattern">
          <xsl:value-of select="$declared"/>
          <!-- The port type may be in a remote import. -->
          <xsl:if test="not(string($declared))"><xsl:apply-templates select="." mode="pattern"/></xsl:if>
        </xsl:with-param>
        <xsl:with-param name="action" select="normalize-space($soap/@soapAction)"/>
        <xsl:with-param name="action-is-optional" select="$required = 'false' or $required = '0'"/>
        <xsl:with-param name="faults" select="wsdl:fault/@name"/>
      </xsl:call-template>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="wsdl:operation" mode="pattern">
    <xsl:choose>
      <xsl:when test="wsdl:input/following-sibling::wsdl:output">request</xsl:when>
      <xsl:when test="wsdl:input and not(wsdl:output)">one-way</xsl:when>
      <xsl:otherwise>other</xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
