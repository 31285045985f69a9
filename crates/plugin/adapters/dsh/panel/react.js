// The page's own React, which a plugin gets from DSH's loader and cannot import.

/** @import * as React from 'react' */

/** @type {typeof React.createElement} */
export let h
/** @type {typeof React.useEffect} */
export let useEffect
/** @type {typeof React.useId} */
export let useId
/** @type {typeof React.useMemo} */
export let useMemo
/** @type {typeof React.useRef} */
export let useRef
/** @type {typeof React.useState} */
export let useState
/** @type {typeof React.useSyncExternalStore} */
export let useSyncExternalStore

/** @param {typeof React} react */
export function provide(react) {
  ;({ createElement: h, useEffect, useId, useMemo, useRef, useState, useSyncExternalStore } = react)
}
