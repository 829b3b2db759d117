//# allFunctionsCalledOnLoad
(()=>{function n(e,t,o){try{return o!==void 0&&window[e].setItem(`fieldguide:${t}`,o),window[e].getItem(`fieldguide:${t}`)??""}catch{return""}}var c="theme";function r(){let e=n("localStorage",c);e?document.documentElement.dataset.theme=e:delete document.documentElement.dataset.theme}r();})();
